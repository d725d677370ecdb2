#!/usr/bin/env bats
load helpers
load split

part_of() {
	awk -F '\t' -v symbol="$1" '$2 == symbol { print $3 }' plan/parts.tsv
}

deps_of() {
	pick unit,deps <plan/units.tsv | awk -F '\t' -v unit="$1" '$1 == unit { print $2 }'
}

verdict() {
	crate-split "$@" r | first verdict
}

propose() {
	table 'module|part' "$@" >map.tsv
}

@test "a diamond becomes three crates, and takes its base and one side" {
	diamond
	crate-split -o plan r >verdicts.tsv
	pick unit,verdict,new_crates,before_ms <verdicts.tsv |
		is_table 'unit|verdict|new_crates|before_ms' 'app/lib|split|2|9000.000000'
	near "$(first after_ms <verdicts.tsv)" 5000
	pick part,module,kind <plan/moves.tsv |
		is_table 'part|module|kind' 'app_db|app::db|module' 'app_web|app::web|module'
	[ "$(deps_of app_db/lib) $(deps_of app_web/lib)" = 'app/lib app/lib' ]
	cmp verdicts.tsv plan/verdicts.tsv
}

@test "a module's own row goes where the module does, and is no item" {
	diamond 'app::'{base,db,web}'|module|20' 'app::db::macros|module|1' 'app::db0|module|1'
	crate-split -o plan r >/dev/null
	pick module <plan/moves.tsv | is_table module app::db app::web
	[ "$(part_of app::db) $(part_of app::db::macros) $(part_of app::db0)" = 'app_db app_db app' ]
}

@test "critpath gives the plan's units the time that the plan claims" {
	mkdir r && awk -f "$ROOT/tests/bench/tangle.awk" 600 r 3
	for jobs in 2 3 8; do
		crate-split -j $jobs -o plan r >/dev/null
		near "$(critpath -j $jobs -s plan/units.tsv | first wall_ms)" "$(first after_ms <plan/total.tsv)"
	done
}

@test "every plan places each symbol once, forms no cycle and keeps impls anchored" {
	local splits=0 items=0
	for seed in $(seq 24); do
		rm -rf r && mkdir r
		awk -f "$ROOT/tests/bench/tangle.awk" $((100 + seed * 20)) r "$seed" $((seed % 6 * 2500))
		crate-split -j $((2 + seed % 5)) -o plan r >/dev/null
		awk -f "$ROOT/tests/support/check-plan.awk" r/{symbols,edges}.tsv plan/{parts,crates}.tsv |
			diff /dev/null -
		holds "$(first saves_ms <plan/total.tsv) >= 0 && $(first new_crates <plan/total.tsv) < 12"
		# The moves alone must say all of it.
		crate-split -m plan/moves.tsv -o again r >/dev/null
		cmp plan/parts.tsv again/parts.tsv
		[ "$(first new_crates <plan/total.tsv)" = 0 ] || splits=$((splits + 1))
		! grep -q '	item	' plan/moves.tsv || items=$((items + 1))
	done
	holds "$splits >= 16 && $items >= 4"
}

@test "the order of the rows changes nothing" {
	mkdir r s && awk -f "$ROOT/tests/bench/tangle.awk" 500 r 5 5000
	for name in r/*; do
		awk 'NR == 1; NR > 1 { row[NR] = $0 } END { for (i = NR; i > 1; i--) print row[i] }' "$name" >"s/${name#r/}"
	done
	crate-split -o one r >/dev/null
	crate-split -o other s >/dev/null
	cmp one/parts.tsv other/parts.tsv
}

@test "a single item moves where that unties two modules" {
	diamond 'app::base::report|function|10'
	more_edges 'app::base::report|app::db::open' 'app::base::report|app::web::serve'
	printf 'app/lib\tapp::base::%s\tstruct\t1\t\t\t\t\n' Key Name >>r/symbols.tsv
	more_edges 'app::db::open|app::base::Key' 'app::web::serve|app::base::Name'
	near "$(crate-split -o plan r | first after_ms)" 5000
	[ "$(part_of app::base::report)" != "$(part_of app::base::Id)" ]
}

@test "one flat module is split by item" {
	units 'app/lib|lib||8000|8000'
	symbols 'app::a|function|3900' 'app::b|function|3900' 'app::help_a|function|50' 'app::help_b|function|50'
	edges 'app::a|app::help_a' 'app::b|app::help_b'
	near "$(crate-split -j 2 -o plan r | first after_ms)" 4000
	[ "$(part_of app::a) $(part_of app::b)" = "$(part_of app::help_a) $(part_of app::help_b)" ]
}

@test "an inherent impl stays with its type, though that costs the split" {
	diamond 'app::db::{{impl}}|impl|1||app::base::Id' 'app::web::{{impl}}|impl|1||app::base::Id'
	more_edges 'app::db::{{impl}}|app::db::open' 'app::web::{{impl}}|app::web::serve'
	[ "$(verdict)" = cycle ]
}

@test "an impl without anchors stays with the types that it names" {
	diamond 'app::db::{{impl}}|impl|1'
	more_edges 'app::db::{{impl}}|app::base::Id' 'app::db::{{impl}}|app::db::open'
	crate-split -o plan r >/dev/null
	[ "$(part_of 'app::db::{{impl}}')" = "$(part_of app::base::Id)" ]
}

@test "a trait impl goes with the anchor that closes no cycle" {
	diamond 'app::db::Error|struct|1' 'app::base::Key|struct|1' \
		'app::base::{{impl}}|impl|1||app::base::Id,app::db::Error'
	more_edges 'app::db::open|app::db::Error' 'app::db::Error|app::base::Key' \
		'app::db::Error|app::db::open' 'app::base::{{impl}}|app::db::Error'
	near "$(crate-split -o plan r | first after_ms)" 5000
	[ "$(part_of 'app::base::{{impl}}')" = "$(part_of app::db::Error)" ]
}

@test "a reference through a symbol without a row still counts" {
	diamond
	more_edges 'app::web::serve|app::db::unlisted' 'app::db::unlisted|app::db::open'
	[ "$(verdict -o plan)" != split ]
	[ "$(wc -l <plan/parts.tsv)" = 5 ]
}

@test "a dependent waits only for the part that it uses" {
	units 'app/lib|lib||5000|5000' 'user/lib|lib|app/lib|4000|4000' 'blind/lib|lib|app/lib|100|100'
	symbols 'app::types::Id|struct|500' 'app::db::open|function|4500' 'user::run|function|4000'
	edges 'app::db::open|app::types::Id' 'user::run|app::types::Id'
	near "$(crate-split -j 2 -o plan r | first after_ms)" 5150
	[ "$(deps_of user/lib)" = "$(part_of app::types::Id)/lib" ]
	[[ $(deps_of blind/lib) = *,* ]]
	propose 'app::db|db'
	crate-split -m map.tsv -o plan r >/dev/null
	tsv-pick -w chore=dependent -c subject,part plan/chores.tsv | is_table 'subject|part' 'blind/lib|db'
}

@test "a part takes the dependencies that it uses, and those that nothing is seen to use" {
	diamond
	units 'app/lib|lib|sql/lib,derive/macro|9000|9000' 'sql/lib|lib||50|50' 'derive/macro|proc-macro||10|20'
	more_edges 'app::db::open|sql::query'
	propose 'app::db|db' 'app::web|web'
	crate-split -m map.tsv -o plan r >/dev/null
	[ "$(deps_of db/lib) $(deps_of web/lib)" = 'app/lib,sql/lib,derive/macro app/lib,derive/macro' ]
}

@test "a program keeps main, and waits for all its parts" {
	units 'app/bin|bin||8000|8100'
	symbols 'app::main|function|10' 'app::db::open|function|4000' 'app::web::serve|function|3990'
	edges 'app::main|app::db::open' 'app::main|app::web::serve'
	crate-split -o plan r >/dev/null
	pick unit,kind,deps <plan/units.tsv | is_table 'unit|kind|deps' \
		'app/bin|bin|app_db/lib,app_web/lib' 'app_db/lib|lib|' 'app_web/lib|lib|'
	[ "$(part_of app::main)" = app ]
}

@test "a unit test is divided as its library is, and links the parts below" {
	diamond
	table 'unit|kind|deps|frontend_ms|cost_ms|source' 'app/lib|lib||9000|9000|lib.rs' \
		'app/test|test||9100|9200|lib.rs' >r/units.tsv
	for name in symbols edges; do sed '1d; s,app/lib,app/test,g' r/$name.tsv >copy && cat copy >>r/$name.tsv; done
	table 'app/test|app::db::tests::opens|function|100||||' >>r/symbols.tsv
	crate-split -j 8 -o plan r | pick unit,verdict | is_table 'unit|verdict' 'app/lib|split'
	[ "$(part_of app::db::tests::opens) $(deps_of app_db/test)" = 'app_db app/lib' ]
	holds "$(first after_ms <plan/total.tsv) < 5600"
}

@test "an instance is charged where it is used, and common ones in every part" {
	units 'app/lib|lib||20|3020'
	symbols 'app|crate|0|1000' 'app::base::sort|function|10|1000' 'app::db::open|function|5|500' \
		'app::web::serve|function|5|500'
	edges 'app::db::open|app::base::sort'
	table 'unit|item|def|symbol|backend_ms' 'app/lib|base::sort::<u8>|base::sort|app::base::sort|1000' >r/mono.tsv
	propose 'app::db|db' 'app::web|web'
	crate-split -m map.tsv -o plan r >/dev/null
	backend=$(pick backend_ms <plan/units.tsv | sed 1d | xargs)
	read -r base db web <<<"$backend"
	# Of the common 1000 ms, three quarters of the code need 0.75^0.7, and a quarter 0.25^0.7.
	holds "$base == 0"
	near "$db" 2318
	near "$web" 879
}

@test "on one core there is no split" {
	diamond
	crate-split -j 1 r | pick verdict,new_crates,saves_ms |
		is_table 'verdict|new_crates|saves_ms' 'one-core|0|0.000000'
}

@test "one huge item is named" {
	units 'app/lib|lib||9000|9000'
	symbols 'app::table::build|function|8950' 'app::base::Id|struct|50'
	edges 'app::table::build|app::base::Id'
	crate-split r | pick verdict,reason |
		is_table 'verdict|reason' "item|one item, app::table::build, takes 99% of its symbols' time"
}

@test "a chain, the linker, the backend and the neighbours are told apart" {
	units 'app/lib|lib||9000|9000'
	symbols 'app::a::f|function|3000' 'app::b::f|function|3000' 'app::c::f|function|3000'
	edges 'app::b::f|app::a::f' 'app::c::f|app::b::f'
	[ "$(verdict)" = chain ]
	units 'app/lib|bin||9000|30000'
	[ "$(verdict)" = linker ]
	units 'app/lib|lib||9000|9000' 'other/lib|lib||30000|30000'
	[ "$(verdict)" = off-path ]
	units 'app/lib|lib||9000|9000' 'x/lib|lib||9000|9000' 'y/lib|lib||9000|9000' 'z/lib|lib||9000|9000'
	table 'w/lib|lib||9000|9000' >>r/units.tsv
	[ "$(verdict -j 2)" = busy ]
	table 'unit|deps|frontend_ms|cost_ms|backend_ms|codegen_ms|cgu_lowering|cgu_llvm' \
		'app/lib||90|3100|9000|3010|3 3 3|3000 3000 3000' >r/units.tsv
	symbols 'app::a::f|function|30|3000' 'app::b::f|function|30|3000' 'app::c::f|function|30|3000'
	[ "$(verdict)" = backend ]
}

@test "a crate from outside the workspace is planned only when named" {
	diamond
	table 'unit|deps|frontend_ms|cost_ms|member' 'app/lib||9000|9000|0' >r/units.tsv
	[ "$(verdict) $(verdict -p app)" = 'foreign split' ]
}

@test "the one reference that closes a large cycle is named, with what its removal saves" {
	units 'app/lib|lib||9000|9000'
	symbols 'app::base::'{a,b,c}'|function|333' 'app::'{db,web}'::'{a,b,c,d}'|function|1000'
	edges 'app::base::'{a,b,c}'|app::base::'{a,b,c} 'app::db::'{a,b,c,d}'|app::'{db,base}'::'{a,b,c,d} \
		'app::web::'{a,b,c,d}'|app::'{web,base}'::'{a,b,c,d} 'app::base::b|app::db::c'
	[ "$(verdict -o plan)" = cycle ]
	pick from,to,step <plan/blockers.tsv | grep -v "[2-9]$" | is_table 'from|to|step' 'app::base::b|app::db::c|1'
	near "$(first frees_ms <plan/blockers.tsv)" 999
	near "$(first saves_ms <plan/blockers.tsv)" 3950
}

@test "a proposal is priced even where it is slower, and what it leaves out stays" {
	diamond 'app::db::pool::Pool|struct|0'
	propose 'app::db|store'
	crate-split -j 1 -m map.tsv -o plan r >verdicts.tsv
	[ "$(first verdict <verdicts.tsv)" = proposed ]
	holds "$(first saves_ms <verdicts.tsv) <= 0"
	[ "$(part_of app::db::pool::Pool) $(part_of app::web::serve)" = 'store app' ]
}

@test "in a proposal the innermost row counts, and a type takes the impls beside it" {
	diamond 'app::db::Row|struct|1' 'app::db::{{impl}}|impl|1||app::db::Row' 'app::db::sql::Query|struct|1'
	propose 'app::db::sql|app' 'app::db|store' 'app::db::Row|rows'
	crate-split -m map.tsv -o plan r >/dev/null
	[ "$(part_of app::db::sql::Query) $(part_of 'app::db::{{impl}}') $(part_of app::db::open)" = 'app rows store' ]
}

@test "a proposal with a cycle is refused by its fewest references" {
	diamond 'app::base::Key|struct|1'
	more_edges 'app::db::open|app::base::Key' 'app::base::Id|app::db::open'
	propose 'app::db|db'
	refuses 1 "crate-split: map.tsv: 'app::base::Id' needs 'app::db::open', which closes a cycle of crates" \
		crate-split -m map.tsv -o plan r
	pick from,to,obstacle <plan/blockers.tsv | is_table 'from|to|obstacle' 'app::base::Id|app::db::open|cycle'
	[ "$(first verdict <plan/verdicts.tsv) $(part_of app::db::open)" = 'impossible app' ]
}

@test "a proposal may not break the orphan rule, nor empty a constant, nor need the program" {
	diamond 'app::db::{{impl}}|impl|1||app::base::Id|impl Debug for Id' 'app::web::_|const|1' \
		'app::web::_::Field|struct|1'
	propose 'app::db|db'
	refuses 1 "crate-split: map.tsv: 'app::db: impl Debug for Id' must stay with 'app::base::Id', by the orphan rule" \
		crate-split -m map.tsv r
	propose 'app::web::_::Field|field'
	refuses 1 "crate-split: map.tsv: 'app::web::_::Field' is declared in 'app::web::_'" crate-split -m map.tsv r
	units 'app/lib|bin||9000|9100'
	propose 'app::web|web'
	refuses 1 "crate-split: map.tsv: 'app::web::serve' needs 'app::base::Id', which stays in the program" \
		crate-split -m map.tsv r
}

@test "bad rows of a map are refused" {
	diamond
	propose 'app::bd|db'
	refuses 1 "crate-split: map.tsv:2: module 'app::bd' is no module or item of a profiled crate; write it as in symbols.tsv, like app::db" \
		crate-split -m map.tsv r
	propose 'app::db|one' 'app::db|two'
	refuses 1 "crate-split: map.tsv:3: module 'app::db' is given to two parts; keep one of its rows" \
		crate-split -m map.tsv r
	propose 'app::db|a,b'
	refuses 1 "crate-split: map.tsv:2: part 'a,b' is not a crate's name; use letters, digits, _ and -" \
		crate-split -m map.tsv r
}

@test "a crate whose profile gave no references is not planned" {
	diamond 'app::db::{{impl}}|impl|1||app::base::Id'
	edges
	refuses 1 'crate-split: r: cannot plan app/lib: its profile gave no references; record it with another toolchain' \
		crate-split r
	propose 'app::db|db'
	refuses 1 "crate-split: map.tsv:2: module 'app::db' is in a crate whose profile gave no references; record it with another toolchain" \
		crate-split -m map.tsv r
}

@test "bad recordings and misuse are refused" {
	diamond 'app::db::open|function|1'
	refuses 1 "crate-split: r/symbols.tsv:6: symbol 'app::db::open' is listed twice; give each symbol one row" crate-split r
	diamond
	refuses 1 "crate-split: r: no library or program of 'ap' has symbols; record it with -p" crate-split -p ap r
	refuses 1 "crate-split: $(pwd -P)/r: holds other files than a plan; name a new or empty folder with -o" \
		crate-split -o r r
	table 'app/lib|app::db::open|gone/lib|gone::f' >>r/edges.tsv
	refuses 1 "crate-split: r/edges.tsv:4: to_unit 'gone/lib' is not among the units; add a row for it there" crate-split r
	rm r/edges.tsv
	refuses 1 "crate-split: r: no edges.tsv, so there is no symbol graph; run 'cratetime record'" crate-split r
}
