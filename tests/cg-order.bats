#!/usr/bin/env bats
load helpers

calls() {
	table 'caller|callee|count' 'main|usage|1' 'main|parse|300' 'lex|peek|900' 'parse|lex|500' \
		'parse|lex|500' 'main|emit|200' 'emit|write|250'
}

@test "callees follow their main caller, and what is rarely called comes last" {
	calls | cg-order | is_table main parse lex peek emit write usage
}

@test "the order does not depend on that of the rows" {
	diff <(calls | cg-order) <({ calls | sed 1q && calls | sed 1d | sort -r; } | cg-order)
}

@test "-c and -n select edges after those of one pair are summed" {
	calls | cg-order -e -c 900 | is_table 'caller|callee|count' 'parse|lex|1000' 'lex|peek|900'
	calls | cg-order -n 1 | is_table parse lex
}

@test "a cycle of calls lists each function once" {
	table 'caller|callee|count' 'a|b|5' 'b|c|5' 'c|a|5' 'a|a|9' | cg-order | sort | is_table a b c
}

@test "-s puts small hot functions before a large one, and drops those not in the program" {
	table 'function|bytes' 'main|50' 'parse|90000' 'lex|100' 'peek|20' 'emit|50' >sizes.tsv
	calls | cg-order -s sizes.tsv | is_table lex peek main emit parse
}

@test "-s turns demangled names back into symbols; without it they are refused" {
	table 'caller|callee|count' 'a::run|a::get|5' >calls.tsv
	table 'function|bytes' '_RNvC1a3run|9' '_ZN1a3get17h0000000000000002E|4' \
		'_ZN1a3get17h0000000000000001E|4' 'unused|9' >sizes.tsv
	cg-order -s sizes.tsv calls.tsv |
		is_table _RNvC1a3run _ZN1a3get17h0000000000000001E _ZN1a3get17h0000000000000002E
	refuses 1 "cg-order: 'a::get' is demangled, so no linker knows it; give the program's symbols with '-s'" \
		cg-order calls.tsv
	refuses 1 "cg-order: none of the functions is among the program's symbols; are they of another build?" \
		cg-order -s sizes.tsv < <(calls)
}

@test "a call graph without counts is refused with its line" {
	refuses 1 "cg-order: stdin:3: the call has no count; get counts with 'llparse -p' or stackparse" \
		cg-order < <(table 'caller|callee|count' 'a|b|1' 'b|c|')
	run -1 cg-order < <(llparse -c "$FIXTURES/ir/sites.ll")
	[[ $output = 'cg-order: stdin:1: '*count* ]]
	refuses 1 'cg-order: stdin: no call has a count of 5000 or more, so there is nothing to order' \
		cg-order -c 5000 < <(calls)
}

@test "stackparse counts each edge once for each sample that holds it" {
	printf '%s\n' 'main;walk;walk;walk;leaf 3' '' 'main;walk 4' 'main 9' | stackparse |
		is_table 'caller|callee|count' 'main|walk|7' 'walk|leaf|3' 'walk|walk|3'
}

@test "stackparse knows offsets, inlined and unknown frames, and array types" {
	printf '%s\n' 'main+0x1c;small_[i];f<[u8; 4]> 2' 'main;[unknown];g 5' | stackparse |
		is_table 'caller|callee|count' 'main|f<[u8; 4]>|2'
}

@test "stackparse refuses a stack without a count" {
	refuses 1 "stackparse: stdin:2: the stack has no count; a line must look like 'main;parse;next 12'" \
		stackparse <<<$'a;b 1\na;b'
}
