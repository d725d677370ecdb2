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

@test "an empty symbol and the crate's name are the same row" {
	for model in default sum modules; do
		diff <(symbols 'app/lib||10|70' 'app/lib|app::f|20|30' | cost-model -m $model <(units)) \
			<(symbols 'app/lib|app|10|70' 'app/lib|app::f|20|30' | cost-model -m $model <(units))
	done
}
