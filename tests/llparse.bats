#!/usr/bin/env bats
load helpers

# Prints a function @$1 of one parameter, %x, whose instructions are the other arguments.
function_of() {
	printf 'define i64 @%s(i64 %%x) {\nstart:\n' "$1"
	shift
	printf '  %s\n' "$@"
	echo '}'
}

# Prints, for each function of the IR on stdin, the first function that has its hash.
twins() {
	llparse | pick function,hash | awk 'NR > 1 { if (!($2 in first)) first[$2] = $1; print first[$2] }'
}

@test "counts lines, instructions and weighted cost" {
	llparse -u app <<-'END' | pick unit,function,name,lines,instructions,cost | is_table \
		'unit|function|name|lines|instructions|cost' 'app|_ZN1a1fE|a::f|8|6|64'
		define i64 @_ZN1a1fE(i64 %x) personality ptr @p {
		start:
		  call void @llvm.dbg.declare(metadata ptr %x, metadata !1, metadata !DIExpression())
		    #dbg_declare(ptr %x, !1, !DIExpression(), !2)
		  %y = add i64 %x, 1, !dbg !3
		; call g
		  invoke void @g(i64 %y, ptr sret([8 x i8]) null)
		          to label %next unwind label %next
		next:                                             ; preds = %start
		  switch i64 %y, label %next [
		    i64 0, label %end
		    i64 1, label %end
		  ]
		end:
		  tail call void @llvm.assume(i1 true)
		  %z = mul i64 %y, %y
		  ret i64 %z
		}
	END
}

@test "the hash ignores names, linkage, attributes and metadata" {
	{
		function_of a '%y = add i64 %x, 1' 'ret i64 %y'
		printf 'define internal i64 @b(i64 %%"n n") #3 !dbg !7 {\ntop:\n  %%0 = add i64 %%"n n", 1, !dbg !9\n  ret i64 %%0\n}\n'
	} | twins | is_table a a
}

@test "the hash tells apart constants, operations, operands and external callees" {
	{
		function_of a '%y = sub i64 %x, 1' 'ret i64 %y'
		function_of b '%y = sub i64 %x, 2' 'ret i64 %y'
		function_of c '%y = add i64 %x, 1' 'ret i64 %y'
		function_of d '%y = sub i64 %x, 1' 'ret i64 %x'
		function_of e '%y = call i64 @sin(i64 %x)' 'ret i64 %y'
		function_of f '%y = call i64 @cos(i64 %x)' 'ret i64 %y'
	} | twins | is_table a b c d e f
}

@test "callees, types and constants count by their contents, and variables by name" {
	{
		printf '%s\n' '%A = type { %Inner }' '%Inner = type { i8 }' '%"B<u8>" = type { %Inner }' \
			'%C = type { i16 }' '@v1 = global i64 0' '@v2 = global i64 0'
		printf '@%s = private unnamed_addr constant [2 x i8] c"%s"\n' k1 '@;' k2 '@;' k3 '@,'
		for type in A '"B<u8>"' C; do function_of "t${#type}${type//[^A-Z]/}" "%p = alloca %$type" 'ret i64 0'; done
		for name in k1 k2 k3 v1 v2; do function_of "get_$name" "%y = load i64, ptr @$name" 'ret i64 %y'; done
		for name in k1 k2 k3; do function_of "via_$name" "%y = call i64 @get_$name(i64 0)" 'ret i64 %y'; done
		for name in r1 r2; do function_of $name "%y = call i64 @$name(i64 0)" 'ret i64 %y'; done
	} | twins | is_table t1A t1A t1C get_k1 get_k1 get_k3 get_v1 get_v2 via_k1 via_k1 via_k3 r1 r1
}

@test "-c counts direct calls, and leaves out intrinsics" {
	function_of f 'call void @_ZN1a1gE()' 'call void %x()' 'call void @llvm.trap()' \
		'call void @h(ptr @_ZN1a1gE)' 'call void @_ZN1a1gE()' 'ret i64 0' | llparse -c |
		is_table 'caller|callee|caller_name|callee_name|sites' 'f|_ZN1a1gE|f|a::g|2' 'f|h|f|h|1'
}

@test "-l and the full reading agree with awk on real IR, also of joined modules" {
	rustc --edition 2021 -g --emit=llvm-ir -o a.ll "$FIXTURES/ir/words.rs"
	cat a.ll a.ll >both.ll
	awk 'BEGIN { print "lines" } /^define/ { n = 0 } /^  [^ ]/ { n++ } /^}/ { print n }' both.ll >expected
	holds "$(wc -l <expected) > 500"
	llparse -l <both.ll | pick lines | diff expected -
	llparse both.ll | pick lines | diff expected -
	echo oops >>both.ll
	run --separate-stderr -1 llparse -l both.ll
	# shellcheck disable=SC2154
	[[ $stderr = "llparse: both.ll:$(($(wc -l <both.ll))): not a line of LLVM IR"* ]]
}

@test "-r reads remarks among other output, as text or JSON" {
	llparse -r <<-'END' | is_table 'caller|callee|verdict|cost|threshold|position' \
		'f|g|profitable|-15|250|src/a.rs:3:5' 'f|h|too_costly|300|45|' 'f|i|always|||' \
		'f|j|never|||' 'f|memcmp|never|||' 'k|g|profitable|5|325|a b.rs:1:2'
		warning: unused variable
		note: src/a.rs:3:5 inline (success): 'g' inlined into 'f' with (cost=-15, threshold=250) at callsite f:1:5;
		note: <unknown file>:0:0 inline (missed): 'h' not inlined into 'f' because too costly to inline (cost=300, threshold=45)
		note: <unknown file>:0:0 inline (success): 'i' inlined into 'f' with (cost=always): always inline attribute
		note: <unknown file>:0:0 inline (missed): 'j' not inlined into 'f' because it should never be inlined (cost=never): recursive
		note: <unknown file>:0:0 inline (missed): memcmp will not be inlined into f because its definition is unavailable
		note: <unknown file>:0:0 licm (success): hoisting load
		{"$message_type":"diagnostic","message":"a b.rs:1:2 inline (success): 'g' inlined into 'k' with (cost=5, threshold=325)","level":"note"}
	END
}

@test "-r says so when there are no remarks" {
	run --separate-stderr -0 llparse -r <<<'Finished'
	[ "$stderr" = "llparse: stdin: no inlining remarks; 'rustc -O -Cremark=inline' writes them to stderr" ]
}

profile() {
	printf '%s\n' '!0 = !{i32 5, !"CG Profile", !1}' '!1 = distinct !{!2, !3, !4}' \
		'!2 = !{ptr @a, ptr @"b<c>", i64 20000000000}' '!3 = distinct !{null, ptr @a, i64 7}' "$@"
}

@test "-p prints the CG Profile, less the edges of deleted functions" {
	profile '!4 = !{ptr @a, ptr @d, i64 3}' | llparse -p |
		is_table 'caller|callee|count' 'a|b<c>|20000000000' 'a|d|3'
}

@test "-p refuses a profile without counts" {
	refuses 1 'llparse: stdin:5: an edge of the CG Profile has no count' \
		llparse -p < <(profile '!4 = !{ptr @a, ptr @d}')
	refuses 1 'llparse: stdin:2: the CG Profile names a node that is missing; was the file cut short?' \
		llparse -p < <(profile)
	refuses 1 'llparse: stdin:4: the IR ends without a CG Profile, so it has no call counts; compile with -O -Cprofile-use=FILE' \
		llparse -p < <(function_of f 'ret i64 0')
}

@test "what is not IR is refused with its line" {
	local advice="give what 'rustc --emit=llvm-ir' writes"
	refuses 1 "llparse: stdin: the file is empty; $advice" llparse </dev/null
	refuses 1 "llparse: stdin:2: not a line of LLVM IR; $advice" llparse <<<$'\nfn main() {}'
	refuses 1 'llparse: stdin:1: this is bitcode; turn it into text with llvm-dis' llparse <<<$'BC\xc0\xde'
	refuses 1 "llparse: stdin:3: unknown instruction 'jump'" llparse < <(function_of f 'jump %x')
	refuses 1 'llparse: stdin:3: a quote is not closed' llparse < <(function_of f 'ret i64 %"x')
	refuses 1 'llparse: stdin:3: a bracket is not closed' llparse < <(function_of f 'call void @g(i64 1')
	refuses 1 "llparse: stdin:1: the function has no '@name('" llparse <<<'define void {'
	refuses 1 "llparse: stdin:5: function 'f' is defined twice" \
		llparse < <(function_of f 'ret i64 0' && function_of f 'ret i64 0')
	refuses 1 'llparse: stdin:3: the function from line 1 has no end; was the file cut short?' \
		llparse < <(function_of f 'ret i64 0' | sed '$d')
}

@test "IR cut at any line is read or refused, never a crash" {
	for lines in $(seq 1 3 130); do
		run llparse < <(head -n "$lines" "$FIXTURES/ir/sites.ll")
		[ "$status" = 0 ] || [[ $status = 1 && $output = *'was the file cut short?' ]]
	done
}

@test "misuse is refused with status 2" {
	refuses 2 "llparse: options '-c' and '-l' do not go together" llparse -c -l
}

@test "a never type in a parameter's type is no metadata" {
	printf '%s\n' 'define void @f(ptr sret(%"Result<u8, !>") %out) !dbg !7 {' '  ret void' '}' |
		llparse | pick function,instructions | is_table 'function|instructions' 'f|1'
}
