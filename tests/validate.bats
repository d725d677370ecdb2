#!/usr/bin/env bats
load helpers

# A recording at -j2, in the folder r, whose figures can be worked out by hand.
small_recording() {
	mkdir r
	table 'format|rustc|jobs|wall_ms|command|cores' '1|1.95.0|2|1000|cargo build|2' >r/build.tsv
	table 'unit|kind|deps|observed_start_ms|frontend_ms|cost_ms' 'a/lib|lib||0|100|400' \
		'b/lib|lib||0|200|500' 'c/lib|lib||400|300|600' >r/units.tsv
	table 'unit|symbol|frontend_ms|metadata_ms|backend_ms' 'a/lib|a::m::f|100|0|300' \
		'b/lib|b::m::f|200|0|300' 'c/lib|c::m::f|300|0|200' 'c/lib|c::n::f|0|0|200' >r/symbols.tsv
}

# Prints the value in the section $1 for the model $2, the subject $3 and the measure $4.
value() {
	awk -F '\t' -v key="$1|$2|$3|$4" '$1 "|" $2 "|" $3 "|" $4 == key { print $5 + 0 }' all.tsv
}

@test "each model stands beside the measured build" {
	small_recording
	cratetime validate -f tsv r >all.tsv
	[ "$(value build measured -j2 wall_ms) $(value build measured -j2 parallelism)" = '1000 1.5' ]
	[ "$(value build replay -j2 error_share) $(value build replay -j2 fastest_ms)" = '0 900' ]
	[ "$(value build sum -j2 error_share) $(value build modules -j2 error_share)" = '0.1 -0.1' ]
	[ "$(value units sum lib r2) $(value units frontend lib median_error_share)" = '0.5 0.6' ]
	[ "$(cut -f 1 all.tsv | uniq | xargs)" = 'section build units parts residuals outliers' ]
}

@test "errors count from the wall time less the profiler's share" {
	small_recording
	sed '1s/$/\tprofiler_ms/; 2,$s/$/\t125/' r/units.tsv >units.tsv
	mv units.tsv r
	cratetime validate -f tsv r >all.tsv
	[ "$(value build 'less the profiler' -j2 wall_ms) $(value build replay -j2 error_share)" = '800 0.25' ]
}

@test "-j predicts another build, which has no error, also on the recorded cores" {
	small_recording
	cratetime validate -j 3 -f tsv r >all.tsv
	[ "$(value build replay -j3 wall_ms),$(value build replay -j3 error_share)" = 600, ]
	[ "$(value build 'replay, on 2 cores' -j3 wall_ms)" = 800 ]
}

@test "a real recording gives every section, as text too" {
	cp -R "$ROOT/tests/demo" demo
	cd demo
	cratetime record -o r 2>/dev/null
	cratetime validate -f tsv r >all.tsv
	[ "$(value units default lib n)" = "$(pick kind <r/units.tsv | grep -cx lib)" ]
	[ "$(value units 'default, unbuilt' lib n)" = "$(value units default lib n)" ]
	run -0 cratetime validate r
	[[ $output == *replay*proc-macro*'no tail'*upstream*'worst misses'* ]]
}

@test "a broken table fails the command, with one message and no figures" {
	small_recording
	table 'd/lib|d::f|1|0|1' >>r/symbols.tsv
	refuses 1 "cost-model: r/symbols.tsv:6: unit 'd/lib' is not among the units; add a row for it there" \
		cratetime validate r
	refuses 2 "cratetime: option '-f' takes text or tsv, not 'html'" cratetime validate -f html r
}
