#!/usr/bin/env bats
load helpers
load split

shop() {
	units 'app/lib|lib|db/lib,facade/lib,idle/lib,derive/macro|10|10' 'db/lib|lib||100|100' \
		'facade/lib|lib|inner/lib|4|4' 'inner/lib|lib||9|9' 'idle/lib|lib||7|7' 'derive/macro|proc-macro||1|1'
	symbols 'app::'{run,stop}'|function|5' 'db::Id|struct|5' 'db::{{impl}}|impl|10||db::Id' \
		'db::hex|function|5' 'db::engine|function|80'
	edges 'app::'{run,stop}'|db::Id' 'db::{{impl}}|db::hex' 'db::engine|db::Id' 'app::run|inner::go'
}

@test "a dependency is needed for what is named, its impls and all that they need" {
	shop
	dep-use r | sed 2q | is_table 'unit|dep|dep_cost_ms|named|behind|needed|needed_ms|needed_share|most_used|used' \
		'app/lib|db/lib|100.000000|1|0|3|20.000000|0.2|db::Id|'
}

@test "one without a profile has only counts, and a proc-macro no row" {
	shop
	dep-use -p app r | pick dep,named,behind,needed | is_table 'dep|named|behind|needed' \
		'db/lib|1|0|3' 'idle/lib|0|0|' 'facade/lib|1|1|'
}

@test "a package without references is refused" {
	shop
	refuses 1 "dep-use: r: no unit of 'idle' has references; record it with -p" dep-use -p idle r
}
