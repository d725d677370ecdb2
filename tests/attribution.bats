#!/usr/bin/env bats
# The stages between a profile and a recording's tables, and the pipelines that join them.
load helpers

@test "cost-scale makes a profile's shares add up to the measured times" {
	table 'unit|startup_ms|frontend_ms|backend_ms' 'a|10|110|30' 'b||5|' >units.tsv
	table 'unit|phase|owner|self_ms' 'a|frontend|a::f|150' 'a|metadata||50' 'a|profiler||900' \
		'a|backend||60' 'a|wait||60' | cost-scale units.tsv | is_table 'unit|phase|owner|self_ms' \
		'a|frontend|a::f|75.000000' 'a|metadata||25.000000' 'a|frontend||10.000000' \
		'a|metadata||0.000000' 'a|backend||30.000000' 'a|backend||0.000000'
	table 'unit|phase|self_ms' 'c|frontend|1' >costs.tsv
	refuses 1 "cost-scale: costs.tsv:2: unit 'c' is not in units.tsv; spell it as there" \
		cost-scale units.tsv costs.tsv
}

@test "cost-scale -t gives each stage its own time, and a check's owners at most twice theirs" {
	table 'unit|startup_ms|frontend_ms|backend_ms' 'a|10|400|30' >units.tsv
	table 'unit|phase|stage|owner|self_ms' 'a|frontend|expand||200' 'a|frontend|types||60' \
		'a|frontend|rmeta||100' 'a|frontend|passes|a::g|20' 'a|backend|llvm||45' >timed.tsv
	table 'unit|phase|stage|owner|self_ms' 'a|frontend|expand||1' 'a|frontend|types|a::f|90' \
		'a|frontend|types||30' 'a|frontend|rmeta|a::f|5' 'a|frontend|passes|a::f|7' |
		cost-scale -t timed.tsv units.tsv | sed 's/\.000000//' | is_table 'unit|phase|stage|owner|self_ms' \
		'a|frontend|types|a::f|45' 'a|frontend|types||15' 'a|frontend|rmeta|a::f|10' 'a|frontend|expand||200' \
		'a|frontend|rmeta||90' 'a|frontend|passes|a::g|20' 'a|frontend|||20' 'a|metadata|||0' \
		'a|backend|llvm||30' 'a|backend|||0'
	table 'unit|phase|self_ms' >costs.tsv
	refuses 1 'cost-scale: timed.tsv:1: its columns differ from those of costs.tsv; make both with the same -g' \
		cost-scale -t timed.tsv units.tsv costs.tsv
}

@test "edge-link finds the unit and symbol at the far end" {
	table 'unit|crate|kind|deps' 'u@1|u|lib|' 'u@2|u|lib|' 'app/lib|app|lib|u@1' 'app/bin|app|bin|app/lib,u@2' >units.tsv
	table 'unit|path|symbol_kind' 'app/lib|app::T|struct' 'app/bin|app::main|function' >names.tsv
	table 'unit|from|to|edge_kind' 'app/bin|app::main|::app::T::x|impl' 'app/bin|app::main|::app::T|direct' \
		'app/bin|app::main::{{closure}}|u::{{impl}}::f|impl' 'app/bin|app::main|core::fmt::Debug|direct' \
		'app/lib|app::T::x|u::Id|direct' 'app/lib|app::T::x|app::T|direct' | edge-link units.tsv names.tsv |
		is_table 'unit|from|to_unit|to|edge_kind' 'app/bin|app::main|app/lib|app::T|direct' \
			'app/bin|app::main|u@2|u::{{impl}}|impl' 'app/lib|app::T|u@1|u::Id|direct'
}

@test "symbol-rank ranks by whole cost, and says how concentrated that is" {
	table 'symbol|name|frontend_ms|metadata_ms|backend_ms' 'a||20|10|20' 'a::f|fn f|10||' \
		'a::m::_::{{impl}}|impl T|5|5|30' >symbols.tsv
	symbol-rank symbols.tsv | pick title,total_ms,share |
		is_table 'title|total_ms|share' 'a::m: impl T|40.000000|0.4' 'a::f|10.000000|0.1'
	symbol-rank -s symbols.tsv |
		is_table 'symbols|total_ms|top1_share|top10_share|unowned_share' '2|100.000000|0.4|0.4|0.5'
}

@test "phase-sum counts the backend's work on every thread" {
	table 'kind|frontend_ms|cost_ms|metadata_ms|backend_ms|codegen_ms|link_ms' 'bin|40|80|10|45|25|10' \
		'run||5||||' | phase-sum | is_table 'phase|work_ms|share' 'frontend|30.000000|0.285714' \
		'metadata|10.000000|0.0952381' 'backend|45.000000|0.428571' 'link|10.000000|0.0952381' \
		'build scripts|5.000000|0.047619' 'other|5.000000|0.047619'
}

@test "the pipeline from a profile to a schedule conserves time" {
	compile_profiled "$FIXTURES/shop.rs" app default,args,query-cache-hit
	table 'unit|kind|deps|frontend_ms|cost_ms' 'app/lib|lib||1|1' >units.tsv
	monoparse app.mono >mono.tsv
	mmprof-dump -n app.mm_profdata >names.tsv
	mmprof-dump -u app/lib -g phase,owner,cgu app.mm_profdata | cgu-join mono.tsv | defpath-norm -n names.tsv |
		tsv-sum -k unit,symbol -p phase self_ms | cost-model -m sum units.tsv | critpath -j 8 >schedule.tsv
	mmprof-dump -g phase app.mm_profdata | grep '^phase\|^frontend\|^metadata\|^backend' >phases.tsv
	[ "$(total_ns finish_ms <schedule.tsv)" = "$(total_ns self_ms <phases.tsv)" ]
}

@test "a recording's tables add up, and name nearly every symbol and its file" {
	cp -R "$ROOT/tests/demo" demo
	cratetime -C demo record -o "$PWD/r" 2>/dev/null
	tsv-sum -k unit frontend_ms,metadata_ms,backend_ms r/symbols.tsv |
		tsv-lookup unit unit_frontend_ms=frontend_ms,unit_backend_ms=backend_ms r/units.tsv |
		awk -F '\t' 'NR > 1 { print ($2 + $3 - $5) ^ 2 + ($4 - $6) ^ 2 < 1e-10 }' | sort -u | is_table 1
	[ "$(total_ns backend_ms <r/cgus.tsv)" = "$(total_ns backend_ms <r/symbols.tsv)" ]
	[ "$(total_ns backend_ms <r/cgus.tsv)" = "$(total_ns backend_ms <r/mono.tsv)" ]
	holds "$(tsv-pick -w name!= -w file!= r/symbols.tsv | wc -l) > 0.9 * $(tsv-pick -w symbol_kind!=crate r/symbols.tsv | wc -l)"
	tsv-pick -w symbol_kind=crate -w file!= -c symbol r/symbols.tsv | is_table symbol
	tsv-lookup unit,from=symbol symbol_kind r/symbols.tsv r/edges.tsv | tsv-pick -w symbol_kind= -c from |
		is_table from
}

@test "cratetime.mk reduces a folder of profiles in parallel, and keeps the default goal" {
	mkdir profiles
	compile_profiled "$FIXTURES/shop.rs" profiles/with default,args,query-cache-hit
	cp profiles/with.mm_profdata profiles/without.mm_profdata
	printf 'include %s\nall: profiles/symbols.tsv profiles/edges.tsv profiles/labels.tsv\n' \
		"$ROOT/pipelines/cratetime.mk" >Makefile
	MAKEFLAGS='' make -s -j4
	tsv-pick -w symbol=shop::till::even profiles/symbols.tsv | awk -F '\t' '
		NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; next }
		{ print $1, $at["name"], ($at["backend_ms"] > 0.05) }' | sort | cut -c 1-14 |
		is_table 'with fn even 1' 'without fn eve'
	[ "$(total_ns self_ms <profiles/labels.tsv)" = "$(mmprof-dump -g kind profiles/*.mm_profdata | total_ns self_ms)" ]
	grep -q 'without	shop::till::even	shop::till::odd' profiles/edges.tsv
}

@test "cratetime.mk leaves no table behind when a stage fails" {
	mkdir profiles
	compile_profiled "$FIXTURES/shop.rs" profiles/p default,args
	echo 'MONO_ITEM fn f @@ other[External]' >profiles/p.mono
	run -2 env MAKEFLAGS= make -s -f "$ROOT/pipelines/cratetime.mk" profiles/symbols.tsv
	[[ $output = *'different builds'* ]]
	run -1 compgen -G 'profiles/*costs*'
	[ ! -e profiles/symbols.tsv ]
}

@test "cratetime.mk records for a Makefile that names a table, once" {
	cargo new -q --vcs none --lib app
	cd app
	printf 'include %s\nall: target/cratetime/latest/symbols.tsv\n' "$ROOT/pipelines/cratetime.mk" >Makefile
	MAKEFLAGS='' make -s -j2 2>/dev/null
	grep -q 'app::add' target/cratetime/latest/symbols.tsv
	MAKEFLAGS='' make -q
}
