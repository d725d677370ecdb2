#!/usr/bin/env bats
# The table between remedy-find, remedy-price and remedy-show, as a user would write it.
load helpers

# A chain of two seconds, then one, beside a script of half a second. Nothing is pipelined.
chain() {
	mkdir r
	table 'format|jobs|cores' "1|${1:-2}|2" >r/build.tsv
	table 'unit|kind|deps|frontend_ms|cost_ms' 'a/lib|lib||2000|2000' 'b/lib|lib|a/lib|1000|1000' \
		'c/run|run|||500' >r/units.tsv
}

# saves HEADER ROW...: prints each remedy with its saving, to the nearest tenth of a second.
saves() {
	table "$@" | remedy-price -a r | pick remedy,saves_ms | awk 'NR > 1 { printf "%s %.1f\n", $1, $2 / 1000 }'
}

@test "work taken off a unit saves only where the build waits for it" {
	chain
	saves 'remedy|change|unit|frontend_ms|tail_ms' 'near|trim|a/lib|800|' 'far|trim|c/run||400' |
		is_table 'near 0.8' 'far 0.0'
}

@test "an edge is cut or added, and a unit dropped" {
	chain
	saves 'remedy|change|unit|dep' 'cut|cut|b/lib|a/lib' 'link|link|a/lib|c/run' 'drop|drop|a/lib|' |
		is_table 'drop 2.0' 'cut 1.0' 'link -0.5'
}

@test "the rows of one remedy go together: a unit is replaced by two" {
	chain 3
	table 'format|jobs' '1|3' >r/build.tsv
	saves 'remedy|change|unit|origin|kind|deps|frontend_ms|cost_ms|dep' 'split|set|a/lib||lib||1200|1200|' \
		'split|set|half/lib|a/lib|lib||800|800|' 'split|link|b/lib||||||half/lib' | is_table 'split 0.8'
}

@test "a measured saving stands in place of the simulated one" {
	chain
	table 'remedy|advice|saves_ms|low_ms|high_ms' 'profile|Drop the debug information|700|600|900' |
		remedy-price r >priced.tsv
	remedy-show -b r priced.tsv | is_table 'What would shorten this build, simulated as 3.00 s at -j2:' \
		'1. Drop the debug information.' '   Saves 700 ms (600 ms to 900 ms), 23.3% of the build; measured.' \
		'The recording has no symbols, so the code itself was not examined.'
}

@test "each finder alone gives the rows that it gives among the others" {
	cp -R "$FIXTURES/planted/generic" workspace
	cratetime -C workspace record -o "$PWD/r" 2>log
	remedy-find r >all.tsv
	grep -q '^generic' all.tsv
	for kind in split edge item macro generic build-script linker cores; do
		remedy-find -k $kind r | diff <(tsv-pick -w remedy=$kind all.tsv) -
	done
}

@test "with more jobs than cores, the waits for a core are not taken for work" {
	mkdir r
	table 'format|jobs|cores' '1|4|2' >r/build.tsv
	table 'unit|kind|deps|frontend_ms|cost_ms|cpu_ms|observed_start_ms' {a,b,c,d}'/lib|lib||2000|2000|1000|0' >r/units.tsv
	critpath -s -j 4 r | pick wall_ms | is_table wall_ms 2000.000000
	critpath -s r | pick wall_ms | is_table wall_ms 1000.000000
	saves 'remedy|change|jobs' 'cores|jobs|8' | is_table 'cores 1.0'
}

@test "a row that names no unit or no change is refused" {
	chain
	table 'remedy|change|unit' 'x|drop|z/lib' >bad.tsv
	refuses 1 "remedy-price: bad.tsv:2: unit 'z/lib' is not among the units; add a row for it there" remedy-price r bad.tsv
	table 'remedy|change|unit' 'x|melt|a/lib' >bad.tsv
	refuses 1 "remedy-price: bad.tsv:2: change 'melt' is unknown; write set, trim, cut, link, drop, jobs or edit" remedy-price r bad.tsv
}
