#!/usr/bin/env bats
load helpers

# Three units, small enough to solve by hand: core, then app from core's rmeta, and side beside them.
small_recording() {
	mkdir rec
	table 'format|rustc|jobs|wall_ms|command' '1|1.95.0|3|5000|cargo build' >rec/build.tsv
	table 'unit|package|version|kind|deps|observed_start_ms|frontend_ms|cost_ms|link_ms' \
		'core/lib|core|1.0.0|lib||0|1000|3000|0' 'side/lib|side|1.0.0|lib||0|100|500|0' \
		'app/lib|app|1.0.0|lib|core/lib|1000|2500|4000|100' >rec/units.tsv
	table 'unit|symbol|symbol_kind|name|file|frontend_ms|metadata_ms|backend_ms' \
		'app/lib|app|crate|crate app|src/lib.rs|400|100|400' \
		'app/lib|app::link::{{impl}}[2]|impl|impl Tag for [Vec<T>; 2]|src/link.rs|1500|0|1000' \
		'app/lib|app::link::_[1]::{{impl}}|impl|</script><!--"\|src/link.rs|500|0|0' >rec/symbols.tsv
}

# Prints the spans of the trace on stdin as "thread start length name", in microseconds.
spans() {
	sed -n 's/^{"ph":"X","pid":'"$1"',"tid":\([0-9]*\),"name":"\(.*\)","cat":"[^"]*","ts":\([0-9.]*\),"dur":\([0-9.]*\).*/\1 \3 \4 \2/p'
}

folded_total() {
	awk '{ sum += $NF } END { printf "%.0f\n", sum }'
}

@test "the text opens with the dearest crates and symbols, then gives advice, phases, path and parallelism" {
	small_recording
	cat >expected <<-'END'
		'cargo build' took 5.00 s at -j3, with rustc 1.95.0.

		Dearest crates:
		    cost  unit
		  4.00 s  app/lib
		  3.00 s  core/lib
		  500 ms  side/lib

		Dearest symbols: alone, in what only they call, and with their part of what several need:
		   alone  callees   total  symbol                    place        unit
		  2.50 s           2.50 s  impl Tag for [Vec<T>; 2]  src/link.rs  app/lib
		  500 ms           500 ms  </script><!--"\           src/link.rs  app/lib

	END
	cratetime advise -f brief -n 3 rec >>expected
	cat >>expected <<-'END'

		Work by phase, summed over cores:
		  phase       work  share
		  frontend  3.60 s  48.0%
		  backend   3.80 s  50.7%
		  link      100 ms   1.3%

		Critical path, which no number of cores would shorten:
		   start   rmeta  finish    cost  unit
		    0 ms  1.00 s  3.00 s  3.00 s  core/lib
		  1.00 s  3.50 s  5.00 s  4.00 s  app/lib

		Parallelism in this build: 1.50 units on average, 2 at the peak.
		With unlimited cores: 1.50 on average, 2 at the peak, and pipelining would take the build from 7.00 s to 5.00 s.

		Of 3.90 s in the profiled units, the top 1% of 2 symbols hold 64.1% and the top 10% 64.1%. No symbol owns 23.1%: that is work on whole crates.
	END
	COLUMNS='' cratetime report rec | diff expected -
}

@test "a large build still gives about one screen, and a page under 5 MB with every name" {
	awk -v DIR=. -v UNITS=2000 -v SYMBOLS=130000 -f "$FIXTURES/large-recording.awk"
	cratetime report . >text
	holds "$(wc -l <text) <= 50"
	grep 'the 10 longest of its [0-9]* units' text
	cratetime report -f html . >page.html
	holds "$(wc -c <page.html) < 5000000"
	[ "$(tr , '\n' <page.html | grep -c '^"[a-z]*_[a-z]*[0-9][0-9]*"$')" -ge 130000 ]
	holds "$(cratetime report -f trace . | wc -c) < 50000000"
}

@test "where names cannot fit, the page keeps its size and counts the rest" {
	awk -v DIR=. -v UNITS=100 -v SYMBOLS=40000 -v PADDING=200 -f "$FIXTURES/large-recording.awk"
	cratetime report -f html . >page.html
	holds "$(wc -c <page.html) < 5000000"
	named=$(tr , '\n' <page.html | grep -c '^".\{200,\}"$')
	counted=$(sed -n 's/.*,-1,\([0-9]*\),.*/\1/p' page.html | folded_total)
	holds "$counted > 0 && $named + $counted == 40000"
}

@test "the page refers to nothing outside, and no name ends its script" {
	small_recording
	cratetime report -f html rec >page.html
	[ "$(grep -c '</script>' page.html)" = 2 ]
	grep -F '"\u003c/script>\u003c!--\"\\"' page.html
	run -1 grep -E '<!--|(src|href)=|url\(|@import' page.html
}

@test "folded stacks go from unit to module to symbol, and hold all the time" {
	small_recording
	cratetime report -f folded rec | diff - <(printf '%s\n' \
		'app/lib;(crate-wide work);[backend] 400000' 'app/lib;(crate-wide work);[frontend] 400000' \
		'app/lib;(crate-wide work);[metadata] 100000' 'app/lib;[link] 100000' \
		'app/lib;link;</script><!--"\;[frontend] 500000' \
		'app/lib;link;impl Tag for [Vec<T>, 2];[backend] 1000000' \
		'app/lib;link;impl Tag for [Vec<T>, 2];[frontend] 1500000' \
		'core/lib;[backend] 2000000' 'core/lib;[frontend] 1000000' \
		'side/lib;[backend] 400000' 'side/lib;[frontend] 100000')
}

@test "a module's own work lies inside the module" {
	table 'unit|frontend_ms|cost_ms' 'app/lib|1|1' >units.tsv
	table 'unit|symbol|symbol_kind|name|frontend_ms' 'app/lib|app::db|module|mod db|1' >symbols.tsv
	[ "$(cost-export -f folded -s symbols.tsv units.tsv)" = 'app/lib;db;mod db;[frontend] 1000' ]
}

@test "a trace has each unit and its steps, the critical path apart, and the symbols by size" {
	small_recording
	cratetime report -f trace rec >trace.json
	spans 1 <trace.json | sed 's/\.000//g' | diff - <(printf '%s\n' \
		'10 0 3000000 core/lib' '10 0 1000000 frontend' '10 1000000 2000000 backend' \
		'1010 0 500000 side/lib' '1010 0 100000 frontend' '1010 100000 400000 backend' \
		'11 1000000 4000000 app/lib' '11 1000000 2500000 frontend' '11 3500000 1400000 backend' \
		'11 4900000 100000 link')
	spans 2 <trace.json | sed 's/\.000//g; 3q' | diff - <(printf '%s\n' '10 1000000 4000000 app/lib' \
		'10 1000000 3000000 link' '10 1000000 2500000 impl Tag for [Vec<T>; 2]')
	[ "$(sed -n 's/.*"count":\([0-9]*\).*/\1/p' trace.json | tr -d '\n')" = 21210 ]
}

@test "bytes that are not UTF-8 do not spoil a trace" {
	table 'unit|cost_ms|start_ms|finish_ms' $'\xc3\xa9\xed\xa0\xff\x01|1|0|1' | cost-export | spans 1 |
		diff - <(printf '1010 0.000 1000.000 \xc3\xa9\xef\xbf\xbd\xef\xbf\xbd\xef\xbf\xbd\\u0001\n')
}

@test "a profile's folded stacks hold all its self time, label by label" {
	compile_profiled "$FIXTURES/shop.rs" shop default,args
	cratetime report -f folded shop.mm_profdata >stacks
	mmprof-dump -g label shop.mm_profdata >labels
	holds "$(folded_total <stacks) == int(($(total_ns self_ms <labels) + 500) / 1000)"
	typeck=$(tsv-pick -w label=typeck labels | total_ns self_ms)
	holds "($(grep ';typeck [0-9]*$' stacks | folded_total) * 1000 / $typeck - 1) ^ 2 < 0.0004"
	run -1 grep -v '^rustc;.* [1-9][0-9]*$' stacks
}

@test "a profile's trace keeps the longest events, with their keys" {
	compile_profiled "$FIXTURES/shop.rs" shop default,args
	cratetime report -f trace shop.mm_profdata | grep '"name":"typeck".*"detail":"shop::' >/dev/null
	cost-export -p -n 100 shop.mm_profdata | spans 1 | awk '{ printf "%.0f\n", $3 * 1000 }' | sort -rn >kept
	count=$(wc -l <kept)
	holds "$count > 70 && $count <= 100"
	mmprof-dump shop.mm_profdata | tsv-pick -d time_ms -n "$count" -c time_ms |
		awk 'NR > 1 { printf "%.0f\n", $0 * 1000000 }' | diff kept -
}

@test "a profile gives labels, and symbols if it names them" {
	compile_profiled "$FIXTURES/shop.rs" keyed default,args
	compile_profiled "$FIXTURES/shop.rs" plain default
	run -0 cratetime report keyed.mm_profdata
	[[ $output = *'Dearest compiler work:'*' frontend '*'Dearest symbols:'*shop::* ]]
	run -0 --separate-stderr cratetime report <(cat plain.mm_profdata)
	[[ $output = *'Dearest compiler work:'* && $output != *'Dearest symbols'* && -z $stderr ]]
	cratetime report -f html keyed.mm_profdata | grep '"symbols":{' >/dev/null
}

@test "cargo's timings of every version give the observed path, in every format" {
	needs_samples
	for sample in "$SAMPLES"/timings/*.html.gz; do
		gzip -dc "$sample" >cargo-timing.html
		if [[ $sample = *all-fresh* ]]; then
			run -1 cratetime report cargo-timing.html
			[[ $output = *"no unit has a time, so there is nothing to report; run 'cratetime record'" ]]
			continue
		fi
		cratetime report cargo-timing.html >text
		grep 'Critical path, as observed' text
		holds "$(wc -l <text) <= 30"
		cratetime report -f html cargo-timing.html | grep '"units":{' >/dev/null
		unitparse cargo-timing.html >units.tsv
		[ "$(cratetime report -f trace cargo-timing.html | grep -c '"cat":"unit')" = $(($(wc -l <units.tsv) - 1)) ]
		holds "$(cratetime report -f folded cargo-timing.html | folded_total) * 1000 == $(total_ns cost_ms <units.tsv)"
	done
}

@test "bad input and misuse are refused, and leave nothing behind" {
	mkdir empty temporary
	export TMPDIR=$PWD/temporary
	refuses 2 "cratetime: option '-f' takes text, html, trace or folded, not 'svg'" cratetime report -f svg
	refuses 1 "cratetime: empty: not a whole recording, as it has no build.tsv; run 'cratetime record'" \
		cratetime report empty
	printf MMPD >short
	for format in text html trace folded; do
		run -1 --separate-stderr cratetime report -f $format short
		[[ -z $output && $stderr = *': short: '* ]]
	done
	echo '<p>' >bare.html
	refuses 1 'page-fill: bare.html: no line says <!--#data-->; put one where the tables go' page-fill bare.html
	[ -z "$(ls temporary)" ]
}
