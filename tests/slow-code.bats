#!/usr/bin/env bats
# Each cause of slow code gets its own remedy. The tables are written by hand, so no time is measured.
load helpers

# recording [OPT_LEVEL]: the folder r, with one library of five seconds.
recording() {
	mkdir -p r
	table 'format|jobs|cores' '1|1|1' >r/build.tsv
	table 'unit|crate|kind|frontend_ms|backend_ms|cost_ms|member|opt_level|deps' "a/lib|a|lib|2000|3000|5000|1|${1:-0}|" >r/units.tsv
}

# symbols SYMBOL...: each is symbol|name|frontend_ms|backend_ms|shape|shape_size.
symbols() {
	table 'unit|symbol|name|frontend_ms|backend_ms|shape|shape_size' "${@/#/a/lib|}" >r/symbols.tsv
	tsv-pick -c unit,path=symbol,shape,shape_size r/symbols.tsv | sed '1s/$/\tline/; 1!s/$/\t7/' >r/names.tsv
	tsv-pick -c unit,item=symbol,def=symbol,symbol,backend_ms r/symbols.tsv >r/mono.tsv
}

advises() {
	remedy-find -k item -k inline -k macro -k generic r | remedy-price r | pick advice | is_table advice "$@"
}

@test "a huge match, a huge literal and a slow constant are told apart" {
	recording
	symbols 'a::fold|fn fold|900|0|match|5000' 'a::NAMES|static NAMES|600|0|literal|9000' 'a::TABLE|static TABLE|400|0||'
	table 'unit|symbol|task|subject|frontend_ms' 'a/lib|a::TABLE|const evaluation||395' >r/tasks.tsv
	advises 'Replace the 5000 match arms of a::fold with a table, or with several small matches' \
		'Move the 9000 literal values of a::NAMES to a file, and read it with include_bytes' \
		'Compute a::TABLE in a build script or at first use: rustc interprets constants slowly'
}

@test "callers that are large only by inline(always) are not blamed, unless the build is optimised" {
	recording
	symbols 'a::mix|fn mix|1|0|inline-always|' 'a::hash|fn hash|1|3000||'
	table 'unit|from|to' 'a/lib|a::hash|a::mix' >r/edges.tsv
	advises 'Write #[inline] for #[inline(always)] on a::mix and the helpers that it calls'
	recording 3
	advises 'Shorten a::hash: move what repeats in it, or in its macros, to functions'
}

@test "what inline-cost found in an optimised build is advised on" {
	recording 3
	table 'unit|def|inlined|added_ms' 'a/lib|a::mix|40|900' 'a/lib|core::mem::swap|900|900' 'a/lib|a::tiny|3|-0.2' >r/inlined.tsv
	advises 'Mark a::mix #[inline(never)], if it is not hot'
}

@test "a large constant is blamed, and not the functions that it is copied into" {
	recording
	symbols 'a::BLOB|const BLOB|5|0||' 'a::'{f,g,h}'|fn f|1|1000||'
	table 'unit|from|to' 'a/lib|a::'{f,g,h}'|a::BLOB' >r/edges.tsv
	table 'unit|item|def|symbol|backend_ms|data_bytes' 'a/lib|'{'f|f|a::f','g|g|a::g','h|h|a::h'}'|1000|9000000' >r/mono.tsv
	advises 'Make a::BLOB a static, or return it from a function that is not inlined'
	remedy-find -k item r | remedy-price r | pick saves_ms | awk 'NR == 2 { exit !($1 > 1900 && $1 < 2100) }'
}

@test "instances of deep types are no exploding generic" {
	recording
	symbols 'a::routes|fn routes|1|3000||'
	table 'unit|item|def|backend_ms' "a/lib|call::<Or"{1..30}"<$(printf 'Or<%.0s' {1..400})>|call|100" >r/mono.tsv
	advises 'Shorten the deep types around a::routes: box a layer as a dyn trait, or name a plain type'
}

@test "a declarative macro is named, and told to stop recursing only if it does" {
	recording
	table 'unit|symbol|task|subject|frontend_ms' 'a/lib|a|macro expansion|macro_rules! codes|1900' >r/tasks.tsv
	advises 'Shorten the macro codes!: have it call a function, or use it less'
	table 'unit|macro|file|line|shape' 'a/lib|codes!|src/lib.rs|3|recursive' >r/macros.tsv
	# shellcheck disable=SC2016
	advises 'Rewrite the recursive macro codes! (src/lib.rs:3) with a repetition, as in $(...)*'
}
