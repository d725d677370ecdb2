#!/usr/bin/env bats
load helpers

units() {
	table 'unit|kind|deps|frontend_ms|cost_ms|note' 'dep/lib|lib||3|4|kept' 'app/lib|lib|dep/lib|1|2|new'
}

symbols() {
	table 'unit|symbol|frontend_ms|backend_ms' "$@"
}

two_modules() {
	symbols 'app/lib|app::a::f|20|60' 'app/lib|app::a::_[7]::{{impl}}|30|40' 'app/lib|app::b::g|30|50'
}

# Prints the frontend and cost that cost-model, with the arguments after the first, gives unit $1.
priced() {
	local unit=$1
	shift
	cost-model "$@" | pick unit,frontend_ms,cost_ms | awk -v unit="$unit" '$1 == unit { print $2 + 0, $3 + 0 }'
}

@test "modules adds the largest module's backend, and leaves other units and columns alone" {
	two_modules | cost-model -m modules <(units) | is_table 'unit|kind|deps|frontend_ms|cost_ms|note' \
		'dep/lib|lib||3|4|kept' 'app/lib|lib|dep/lib|80.000000|180.000000|new'
	[ "$(symbols 'app/lib|app::a::f|50|70' 'app/lib|app::b::g|30|80' |
		priced app/lib -m modules <(units))" = '80 160' ]
}

@test "sum adds everything up, and frontend ignores the backend" {
	[ "$(two_modules | priced app/lib -m sum <(units))" = '80 230' ]
	[ "$(two_modules | priced app/lib -m frontend <(units))" = '80 80' ]
}

@test "metadata is frontend, other phases are not, and a check has no backend" {
	table 'unit|symbol|frontend_ms|link_ms|metadata_ms|profiler_ms|wait_ms' 'app/lib|app|10|100|5|100|100' \
		'app/lib|app::f|20|0|0|100|0' >symbols.tsv
	[ "$(priced app/lib -m sum <(units) symbols.tsv)" = '35 35' ]
}

@test "an empty symbol and the crate's name, whatever its unit's, are the same row" {
	for model in default sum modules; do
		diff <(symbols 'app/lib||10|70' 'app/lib|app::f|20|30' | cost-model -m $model <(units)) \
			<(symbols 'app/lib|app|10|70' 'app/lib|app::f|20|30' | cost-model -m $model <(units))
		diff <(symbols 'app/lib||10|70' 'app/lib|toy::f|20|30' | cost-model -m $model <(units)) \
			<(symbols 'app/lib|toy|10|70' 'app/lib|toy::f|20|30' | cost-model -m $model <(units))
	done
}

# A recording that follows a known law, in units.tsv and symbols.tsv: a chain of 40 crates, each with
# 20 ms of fixed cost, 1 ms for each crate upstream, crate-wide time of half its symbols', metadata
# of a tenth of its frontend, four equal CGUs, and 7 ms at the end.
lawful_build() {
	awk -v OFS='\t' 'BEGIN {
		print "unit\tkind\tdeps\tfrontend_ms\tcost_ms\tmetadata_ms\tbackend_ms\tcodegen_ms\tcgu_lowering\tcgu_llvm" >"units.tsv"
		print "unit\tsymbol\tfrontend_ms\tmetadata_ms\tbackend_ms" >"symbols.tsv"
		for (i = 0; i < 40; i++) {
			owned = 2 ^ (i * 7 % 11)
			frontend = 20 + i + owned * 1.5
			backend = owned * 2
			quarter = backend / 8 " " backend / 8 " " backend / 8 " " backend / 8
			print "c" i "/lib", "lib", i ? "c" i - 1 "/lib" : "", frontend * 1.1, frontend * 1.1 + backend + 7,
				frontend / 10, backend, backend, quarter, quarter >"units.tsv"
			print "c" i "/lib", "c" i, frontend - owned, frontend / 10, 0 >"symbols.tsv"
			for (module = 0; module < 4; module++)
				print "c" i "/lib", "c" i "::m" module "::f", owned / 4, 0, backend / 4 >"symbols.tsv"
		}
	}'
}

add_unit() {
	table "$1|||||||" >>units.tsv
}

@test "the default model prices a crate that was never built, by the law of the others" {
	lawful_build
	add_unit 'new/lib|lib|c39/lib'
	table 'new/lib|new::f|100|0|200' >>symbols.tsv
	read -r frontend cost < <(priced new/lib -j 1 units.tsv symbols.tsv)
	# (20 + 40 + 150) * 1.1, and 200 + 7 more.
	holds "$frontend > 231 * 0.95 && $frontend < 231 * 1.05 && $cost > 438 * 0.95 && $cost < 438 * 1.05"
}

@test "it also learns from a table that has only the units' two times, and no crate-wide rows" {
	lawful_build
	add_unit 'new/lib|lib|c39/lib'
	{ grep -e symbol -e :: symbols.tsv && table 'new/lib|new::f|100|0|200'; } >owned.tsv
	read -r frontend cost < <(priced new/lib <(cut -f 1-5 units.tsv) owned.tsv)
	holds "$frontend > 231 * 0.95 && $frontend < 231 * 1.05 && $cost > 438 * 0.95 && $cost < 438 * 1.05"
}

@test "a new crate costs more for each dependency that it loads" {
	lawful_build
	add_unit 'early/lib|lib|c0/lib'
	add_unit 'late/lib|lib|c39/lib'
	table 'early/lib|early::f|1|0|0' 'late/lib|late::f|1|0|0' >>symbols.tsv
	read -r early _ < <(priced early/lib units.tsv symbols.tsv)
	read -r late _ < <(priced late/lib units.tsv symbols.tsv)
	holds "$late - $early > 35 && $late - $early < 50"
}

@test "modules share threads, one module cannot, and critpath can still choose another -j" {
	lawful_build
	add_unit 'wide/lib|lib|'
	add_unit 'deep/lib|lib|'
	for module in a b c d; do table "wide/lib|wide::$module::f|10|0|1000" "deep/lib|deep::$module|10|0|1000"; done >>symbols.tsv
	read -r _ wide < <(priced wide/lib -j 16 units.tsv symbols.tsv)
	read -r _ deep < <(priced deep/lib -j 16 units.tsv symbols.tsv)
	holds "$wide < 0.7 * $deep"
	diff <(cost-model -j 16 units.tsv symbols.tsv | critpath -s -j 1) <(cost-model -j 1 units.tsv symbols.tsv | critpath -s -j 1)
}

@test "symbols that leave a crate take their share of its crate-wide time along" {
	lawful_build
	read -r before _ < <(priced c3/lib units.tsv symbols.tsv)
	read -r after _ < <(grep -v 'c3::m[01]' symbols.tsv | priced c3/lib units.tsv)
	# Half of 1024 ms owned, of the 512 ms that go with them, and of the metadata.
	holds "$before - $after > 846 * 0.98 && $before - $after < 846 * 1.02"
}

@test "-v prices a unit without seeing its cost" {
	lawful_build
	awk -F '\t' -v OFS='\t' '$1 == "c1/lib" { $5 += 1 } 1' units.tsv >slower.tsv
	[ "$(priced c1/lib -v -j 1 units.tsv symbols.tsv)" = "$(priced c1/lib -v -j 1 slower.tsv symbols.tsv)" ]
	[ "$(priced c1/lib -j 1 units.tsv symbols.tsv)" != "$(priced c1/lib -j 1 slower.tsv symbols.tsv)" ]
}

@test "each part that -x leaves out makes the fit worse" {
	lawful_build
	error() {
		cost-model -uv -j 1 "$@" units.tsv symbols.tsv | cost-fit -m identity cost_ms measured_ms |
			pick error_share | tail -n 1
	}
	whole=$(error)
	holds "$whole < 0.03"
	for part in fixed loading crate-wide metadata tail; do holds "$(error -x $part) > $whole"; done
}

@test "a unit test compiles its library's code again, and an integration test does not" {
	table 'unit|kind|deps' 'app/lib|lib|' 'app/test|test|' 'app/test/it|test|app/lib' >units.tsv
	symbols 'app/lib|app::f|100|0' 'app/lib|app::g|20|0' 'app/test/it|it::t|1|0' >symbols.tsv
	[ "$(priced app/test -m sum units.tsv symbols.tsv)" = '120 120' ]
	[ "$(priced app/test/it -m sum units.tsv symbols.tsv)" = '1 1' ]
	table 'app/test|app::g|25|0' 'app/test|app::tests::t|3|0' >>symbols.tsv
	[ "$(priced app/test -m sum units.tsv symbols.tsv)" = '128 128' ]
	table 'app/test|app|2|0' >>symbols.tsv
	[ "$(priced app/test -m sum units.tsv symbols.tsv)" = '30 30' ]
}

@test "a simple model leaves no stale CGUs for critpath" {
	lawful_build
	cost-model -m sum units.tsv symbols.tsv >priced.tsv
	diff <(critpath -s priced.tsv) <(critpath -s -w priced.tsv)
}

@test "an unknown unit or model is refused" {
	symbols 'gone/lib|gone::f|1|1' >symbols.tsv
	refuses 1 "cost-model: symbols.tsv:2: unit 'gone/lib' is not among the units; add a row for it there" \
		cost-model <(units) symbols.tsv
	run -2 cost-model -m best <(units) symbols.tsv
}
