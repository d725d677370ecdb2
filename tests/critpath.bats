#!/usr/bin/env bats
load helpers

units() {
	table 'unit|kind|deps|frontend_ms|cost_ms' "$@"
}

# Prints whole milliseconds, to keep the expected tables short.
times() {
	pick "$1" | sed 's/\.000000//g'
}

pipelined() {
	units 'a|lib||10|100' 'b|lib|a|20|30' 'c|lib||5|8' 'app|bin|b,c|4|7'
}

@test "a lib starts at its dependency's rmeta, and a bin waits for everything upstream" {
	pipelined | critpath | times unit,start_ms,rmeta_ms,finish_ms,slack_ms,critical |
		is_table 'unit|start_ms|rmeta_ms|finish_ms|slack_ms|critical' \
			'a|0|10|100|0|1' 'b|10|30|40|60|0' 'c|0|5|8|92|0' 'app|100|104|107|0|1'
}

@test "-s gives the wall time, what pipelining gains, and the parallelism" {
	pipelined | critpath -s | times wall_ms,unpipelined_ms,total_ms,peak |
		is_table 'wall_ms|unpipelined_ms|total_ms|peak' '107|137|145|2'
}

@test "a check is not pipelined, and a lib waits for the end of a macro or a script" {
	units 'a|check||1|10' 'b|check|a|1|10' 'm|proc-macro||1|5' 'r|run|||7' 'c||m,r|1|2' |
		critpath | times unit,start_ms,rmeta_ms |
		is_table 'unit|start_ms|rmeta_ms' 'a|0|1' 'b|10|11' 'm|0|1' 'r|0|' 'c|7|8'
}

@test "-j starts the unit with the most dependents first, however short its path" {
	units 'long|lib||50|50' 'x|lib||1|1' 'y|lib|x|1|1' 'z|lib|y|1|1' | critpath -j 1 |
		times unit,start_ms,critical |
		is_table 'unit|start_ms|critical' 'long|3|1' 'x|0|1' 'y|1|1' 'z|2|1'
}

@test "a cycle is printed whole" {
	units 'ok|lib||1|1' 'a|lib|b|1|1' 'b|lib|c,ok|1|1' 'c|lib|a|1|1' >u.tsv
	refuses 1 'critpath: u.tsv:3: the units form a cycle: a -> b -> c -> a; remove one of these dependencies' \
		critpath u.tsv
}
