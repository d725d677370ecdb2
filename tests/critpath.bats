#!/usr/bin/env bats
load helpers

units() {
	table 'unit|kind|deps|frontend_ms|cost_ms' "$@"
}

# Prints whole milliseconds, to keep the expected tables short.
whole_ms() {
	pick "$1" | sed 's/\.000000//g'
}

pipelined() {
	units 'a|lib||10|100' 'b|lib|a|20|30' 'c|lib||5|8' 'app|bin|b,c|4|7'
}

# One unit: 10 ms of frontend, four CGUs of 10 ms lowering and 30 ms LLVM, and 5 ms after them.
# It was recorded on one thread. Arguments replace its frontend_ms and cost_ms.
with_cgus() {
	table 'unit|deps|frontend_ms|cost_ms|codegen_ms|cgu_lowering|cgu_llvm|cgu_lto' \
		"big||${1:-10}|${2:-175}|160|10 10 10 10|30 30 30 30|"
}

wall() {
	critpath -s "$@" | whole_ms wall_ms | tail -n 1
}

# Prints $1 units of random kinds, dependencies and whole times, from the seed $2.
random_units() {
	awk -v count="$1" -v seed="$2" 'BEGIN {
		srand(seed)
		split("lib lib lib lib check bin proc-macro run", kinds, " ")
		print "unit\tkind\tdeps\tfrontend_ms\tcost_ms"
		for (i = 10; i < 10 + count; i++) {
			deps = ""
			for (dep = 10; dep < i; dep++) if (rand() < 0.15) deps = deps "u" dep ","
			frontend = 1 + int(rand() * 20)
			print "u" i "\t" kinds[1 + int(rand() * 8)] "\t" deps "\t" frontend "\t" frontend + 1 + int(rand() * 20)
		}
	}'
}

@test "a lib starts at its dependency's rmeta, and a bin waits for everything upstream" {
	pipelined | critpath | whole_ms unit,start_ms,rmeta_ms,finish_ms,slack_ms,critical |
		is_table 'unit|start_ms|rmeta_ms|finish_ms|slack_ms|critical' \
			'a|0|10|100|0|1' 'b|10|30|40|60|0' 'c|0|5|8|92|0' 'app|100|104|107|0|1'
}

@test "-s gives the wall time, what pipelining gains, and the parallelism" {
	pipelined | critpath -s | whole_ms wall_ms,unpipelined_ms,total_ms,peak |
		is_table 'wall_ms|unpipelined_ms|total_ms|peak' '107|137|145|2'
}

@test "a check is not pipelined, and a lib waits for the end of a macro or a script" {
	units 'a|check||1|10' 'b|check|a|1|10' 'm|proc-macro||1|5' 'r|run|||7' 'c||m,r|1|2' |
		critpath | whole_ms unit,start_ms,rmeta_ms |
		is_table 'unit|start_ms|rmeta_ms' 'a|0|1' 'b|10|11' 'm|0|1' 'r|0|' 'c|7|8'
}

@test "-j starts the unit with the most dependents first, however short its path" {
	units 'long|lib||50|50' 'x|lib||1|1' 'y|lib|x|1|1' 'z|lib|y|1|1' | critpath -j 1 |
		whole_ms unit,start_ms,critical |
		is_table 'unit|start_ms|critical' 'long|3|1' 'x|0|1' 'y|1|1' 'z|2|1'
}

@test "a cycle is printed whole" {
	units 'ok|lib||1|1' 'a|lib|b|1|1' 'b|lib|c,ok|1|1' 'c|lib|a|1|1' >u.tsv
	refuses 1 'critpath: u.tsv:3: the units form a cycle: a -> b -> c -> a; remove one of these dependencies' \
		critpath u.tsv
}

@test "schedules agree with a naive simulator on random builds" {
	for seed in 1 2 3 4 5 6; do
		random_units 25 "$seed" >u.tsv
		for jobs in 1 2 3 100; do
			diff <(awk -F '\t' -v jobs="$jobs" -f "$FIXTURES/naive-cargo.awk" u.tsv) \
				<(critpath -j "$jobs" u.tsv | whole_ms unit,start_ms)
		done
		diff <(critpath u.tsv) <(critpath -j 100 u.tsv)
	done
}

@test "a unit can be late by its slack, and no more" {
	random_units 20 7 >u.tsv
	before=$(wall u.tsv)
	while read -r unit slack; do
		for extra in 0 1; do
			[ "$(awk -F '\t' -v OFS='\t' -v unit="$unit" -v late=$((slack + extra)) \
				'$1 == unit { $4 += late; $5 += late } 1' u.tsv | wall)" = $((before + extra)) ]
		done
	done < <(critpath u.tsv | whole_ms unit,slack_ms | sed 1d)
}

@test "the order of the rows makes no difference" {
	awk -f "$ROOT/tests/bench/units.awk" 200 >u.tsv
	diff <(critpath -j 3 u.tsv | sort) <({ head -n 1 u.tsv && sed 1d u.tsv | sort -r; } | critpath -j 3 | sort)
}

@test "LLVM's threads shorten a unit as far as there are tokens" {
	[ "$(with_cgus | wall -j 1)" = 175 ]
	# The main thread lowers two CGUs and optimises the second; the worker takes the first and third.
	[ "$(with_cgus | wall -j 2)" = 105 ]
	[ "$(with_cgus | wall)" = 85 ]
	[ "$(with_cgus | wall -w)" = 175 ]
}

@test "a unit recorded on two threads is longer on one" {
	with_cgus 10 105 | sed 's/160/90/' >u.tsv
	[ "$(wall -j 1 u.tsv)" = 175 ]
	[ "$(wall -j 2 u.tsv)" = 105 ]
}

@test "what a span on one thread has beyond its CGUs is lost in handing them to threads" {
	with_cgus 10 183 | sed 's/160/168/' >u.tsv
	[ "$(wall -j 1 u.tsv)" = 183 ]
	[ "$(wall u.tsv)" = 90 ]
}

@test "without codegen_ms the span is what cost_ms leaves" {
	with_cgus 10 100 | cut -f 1-4,6- >u.tsv
	[ "$(wall -j 1 u.tsv)" = 170 ]
}

@test "LTO is a second round, which starts when all CGUs are through the first" {
	table 'unit|deps|frontend_ms|cost_ms|codegen_ms|cgu_lowering|cgu_llvm|cgu_lto' \
		'big||0|102|102|1 1|10 30|20 40' >u.tsv
	[ "$(wall -j 2 u.tsv)" = 72 ]
}

@test "a unit that holds a token keeps it from LLVM, and waiting units go first" {
	{ with_cgus && table 'other||500|500||||'; } >u.tsv
	critpath -j 2 u.tsv | whole_ms unit,finish_ms | is_table 'unit|finish_ms' 'big|175' 'other|500'
	{ with_cgus && table 'c||30|30||||' 'd||300|300||||'; } | critpath -j 2 |
		whole_ms unit,finish_ms | is_table 'unit|finish_ms' 'big|175' 'c|30' 'd|330'
}

@test "editing only cost_ms or frontend_ms of a unit with CGUs is a valid what-if" {
	[ "$(with_cgus 10 275 | wall -j 2)" = 205 ]
	[ "$(with_cgus 10 90 | wall -j 1)" = 90 ]
	[ "$(with_cgus 10 90 | wall -j 2)" = 55 ]
	[ "$(with_cgus 10 4 | wall -j 2)" = 4 ]
	with_cgus 2 175 | critpath -j 1 | whole_ms rmeta_ms,finish_ms | is_table 'rmeta_ms|finish_ms' '2|175'
}

@test "jobs beyond the cores add nothing" {
	units 'a|lib||1|100' 'b|lib||1|100' 'c|lib||1|100' 'd|lib||1|200' >u.tsv
	[ "$(wall -j 4 u.tsv)" = 200 ]
	[ "$(wall -j 4 -c 2 u.tsv)" = 300 ]
}

@test "-c takes out the time that a recorded unit waited for a core" {
	table 'unit|deps|frontend_ms|cost_ms|cpu_ms' 'a||1|200|100' 'b||1|200|100' >u.tsv
	[ "$(wall -j 2 -c 1 u.tsv)" = 200 ]
	[ "$(wall -j 2 -c 2 u.tsv)" = 100 ]
}

@test "what-ifs: a faster unit, an edge removed, no pipelining" {
	[ "$(pipelined | wall -f a=0.5)" = 57 ]
	[ "$(pipelined | wall -x b,a)" = 100 ]
	[ "$(pipelined | wall -u)" = 137 ]
}

@test "a parallel frontend needs free tokens, and leaves a serial part" {
	units 'a|lib||640|640' >u.tsv
	[ "$(wall -t 8 u.tsv)" = 248 ]
	[ "$(wall -t 8 -j 2 u.tsv)" = 416 ]
	[ "$(wall -t 8 -j 1 u.tsv)" = 640 ]
}

@test "ties move the wall time, and the best order starts the long unit first" {
	units 'a|lib||1|10' 'b|lib||1|10' 'long|lib||1|20' >u.tsv
	critpath -j 2 -s -n 50 u.tsv | whole_ms wall_ms,fastest_ms,slowest_ms |
		is_table 'wall_ms|fastest_ms|slowest_ms' '30|20|30'
	[ "$(wall -j 2 -b u.tsv)" = 20 ]
}

@test "ties follow the observed starts" {
	table 'unit|deps|frontend_ms|cost_ms|observed_start_ms' 'a||1|10|0' 'b||1|10|10' 'long||1|20|0' >u.tsv
	[ "$(wall -j 2 u.tsv)" = 20 ]
}

@test "-r ranks every unit, and the edges on the path" {
	pipelined | critpath -r | whole_ms change,unit,dep,saves_ms | grep -v frontend |
		is_table 'change|unit|dep|saves_ms' 'unit|a||70' 'unit|app||7' 'edge|app|b|7' 'unit|b||0' \
			'unit|c||0' 'no-pipelining|||-30'
}

@test "each saving that -r gives is that of the same what-if alone" {
	awk -f "$ROOT/tests/bench/units.awk" 120 >u.tsv
	critpath -j 4 -r -p 50 u.tsv >ranking.tsv
	[ "$(grep -c '^unit' ranking.tsv)" = 120 ]
	grep -q '^edge' ranking.tsv
	awk -F '\t' '$1 == "unit" && NR % 4 == 0 { print $4, "-f", $2 "=0.5" }
		$1 == "edge" { print $4, "-x", $2 "," $3 } $1 == "best-order" { print $4, "-b", "-j4" }' ranking.tsv |
		while read -r expected option value; do
			[ "$(critpath -j 4 -s "$option" "$value" u.tsv | pick wall_ms | tail -n 1)" = "$expected" ]
		done
}

@test "a table of last blockers gives the observed path, and refuses what-ifs" {
	table 'unit|deps|frontend_ms|cost_ms|observed_start_ms|graph' 'a||5|10|3|blockers' \
		'b|a|5|10|20|blockers' 'c||1|2|4|blockers' >u.tsv
	critpath u.tsv | whole_ms unit,start_ms,critical |
		is_table 'unit|start_ms|critical' 'a|3|1' 'b|20|1' 'c|4|0'
	critpath -s u.tsv | whole_ms wall_ms,unpipelined_ms,peak | is_table 'wall_ms|unpipelined_ms|peak' '30||2'
	for option in -j8 -u -r -b; do
		refuses 1 "critpath: u.tsv: a what-if needs the whole dependency graph, and a timings report holds only each unit's last blocker; run 'cratetime record' to get it" \
			critpath "$option" u.tsv
	done
}

@test "no units, and units that take no time" {
	units | critpath -s | whole_ms wall_ms,parallelism,peak | is_table 'wall_ms|parallelism|peak' '0||0'
	units | critpath -j 2 -r >/dev/null
	[ "$(units 'a|lib||0|0' 'b|bin|a|0|0' 'c|lib|b||3' | wall -j 1)" = 3 ]
}

@test "a chain of 200,000 units needs no stack" {
	[ "$(awk 'BEGIN { print "unit\tdeps\tfrontend_ms\tcost_ms\n0\t\t1\t2"
		for (i = 1; i < 200000; i++) print i "\t" i - 1 "\t1\t2" }' | wall)" = 200001 ]
}

@test "bad rows are refused with their place" {
	refused() {
		local message=$1
		shift
		units "$@" >u.tsv
		refuses 1 "critpath: u.tsv:$message" critpath u.tsv
	}
	refused "2: 'a' depends on the unknown unit 'x'; add a row for it, or take it out of deps" 'a|lib|x|1|2'
	refused "3: unit 'a' is listed twice; give each unit one row" 'a|lib||1|2' 'a|lib||1|2'
	refused "2: 'a' has no cost_ms; record the build, or price it with cost-model" 'a|lib||1|'
	refused "2: cost_ms '99999999999' takes the build past the limit of a year" 'a|lib||1|99999999999'
	for row in 'a|rlib||1|2' 'a|lib||1|fast' 'a|lib||-1|2'; do
		run -1 critpath <(units "$row")
		[[ $output == *:2:* ]]
	done
	with_cgus | sed 's/30 30 30 30/30/' >u.tsv
	refuses 1 'critpath: u.tsv:2: cgu_lowering has 4 times and cgu_llvm 1; give each CGU one of both' \
		critpath u.tsv
}

@test "what-ifs on what is not there, and misuse, are refused" {
	pipelined >u.tsv
	refuses 1 "critpath: no unit is named 'x'; give a name from the column 'unit'" critpath -f x=2 u.tsv
	refuses 1 "critpath: 'app' does not depend on 'a' directly; name one of its deps" critpath -x app,a u.tsv
	refuses 1 "critpath: u.tsv:2: 'a' has no observed_start_ms; give the units of a real build" critpath -o u.tsv
	refuses 2 "critpath: option '-f' takes UNIT=FACTOR, with a factor from 0 to 100" critpath -f a u.tsv
	refuses 2 "critpath: option '-n' needs '-s' or '-r'" critpath -n 5 u.tsv
}

@test "-r with -n tries the longest units, and leaves the others' times empty" {
	table 'unit|deps|frontend_ms|cost_ms' 'a||10|10' 'b||30|30' 'c||20|20' | critpath -r -j 1 -n 2 |
		tsv-pick -w change=unit -c unit,saves_ms | is_table 'unit|saves_ms' 'b|30.000000' 'c|20.000000' 'a|'
}
