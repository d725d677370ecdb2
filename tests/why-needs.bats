#!/usr/bin/env bats
load helpers
load split

shop() {
	units 'app/lib|lib|db/lib|10|10' 'db/lib|lib||10|10'
	symbols 'app::web::'{serve,route,log}'|function|1' 'db::Pool|struct|1' 'db::sql::parse|function|1' \
		'db::{{impl}}|impl|1||db::Pool|impl Drop for Pool' 'db::net::close|function|1'
	edges 'app::web::serve|app::web::route' 'app::web::route|app::web::log' 'app::web::log|db::Pool' \
		'app::web::serve|app::web::log' 'db::{{impl}}|db::net::close' 'db::sql::parse|db::{{impl}}'
}

chain() {
	why-needs "$1" "$2" r | pick link,symbol
}

@test "the chain is a shortest one, across crates" {
	shop
	chain app::web::serve db::Pool | is_table 'link|symbol' '|app::web::serve' 'uses|app::web::log' 'uses|db::Pool'
}

@test "a module or crate stands for its nearest symbol, and the inner of two counts" {
	shop
	chain app db | is_table 'link|symbol' '|app::web::log' 'uses|db::Pool'
	chain db::sql db | is_table 'link|symbol' '|db::sql::parse' 'relies on|db::{{impl}}'
}

@test "failing references, the chain goes through an impl that is tied to its type" {
	shop
	chain app::web::log db::net | is_table 'link|symbol' '|app::web::log' 'uses|db::Pool' \
		'is tied to|db::{{impl}}' 'uses|db::net::close'
}

@test "without a chain there are no rows" {
	shop
	chain app db::sql | is_table 'link|symbol'
}

@test "unknown and equal ends are refused" {
	shop
	refuses 1 "why-needs: 'app::we' is no item, module or crate of the recording; write it as in symbols.tsv, like app::db" \
		why-needs app::we db r
	refuses 2 'why-needs: FROM and TO are the same' why-needs db db r
}
