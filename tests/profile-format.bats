#!/usr/bin/env bats
# mmprof-dump on profiles written by hand, whose answers can be worked out by hand.
# shellcheck disable=SC2154
load helpers

setup_file() {
	build_support make-profile
}

# profile FORMAT PAGE_SIZE LINE...: writes the file p.
profile() {
	printf '%s\n' "${@:3}" | "$BATS_FILE_TMPDIR/make-profile" "$1" "$2" p
}

nested() {
	profile "$1" "$2" \
		'1 2000000 3000000 Query type_of|std::vec::Vec' \
		'1 3500000 instant QueryCacheHit fn_sig|app::g' \
		'1 4000000 4500000 Query get_lang_items|()' \
		'2 1000000 9000000 GenericActivity codegen_module_optimize|app-cgu.0' \
		'1 1000000 6000000 Query typeck|app::f' \
		'1 0 10000001 GenericActivity type_check_crate' \
		'1 77 integer ArtifactSize object_file|app.o'
}

@test "both formats give the same events, however they are cut into pages" {
	for layout in '8 4096' '9 4096' '8 7' '9 5' '9 1'; do
		# shellcheck disable=SC2086
		nested $layout
		mmprof-dump p | is_table \
			'thread|kind|label|arg|start_ms|time_ms|self_ms|value|phase|owner|cgu' \
			'1|Query|type_of|std::vec::Vec|2.000000|1.000000|1.000000||frontend|app::f|' \
			'1|QueryCacheHit|fn_sig|app::g|3.500000||||frontend|app::g|' \
			'1|Query|get_lang_items|()|4.000000|0.500000|0.500000||frontend||' \
			'2|GenericActivity|codegen_module_optimize|app-cgu.0|1.000000|8.000000|8.000000||backend||app-cgu.0' \
			'1|Query|typeck|app::f|1.000000|5.000000|3.500000||frontend|app::f|' \
			'1|GenericActivity|type_check_crate||0.000000|10.000001|5.000001||frontend||' \
			'1|ArtifactSize|object_file|app.o||||77|profiler||'
	done
}

@test "-g sums self time, largest first, over files and pipes" {
	nested 9 4096
	# shellcheck disable=SC2002
	cat p | mmprof-dump -u app/lib -g phase,owner p - | is_table 'unit|phase|owner|count|self_ms' \
		'app/lib|backend||2|16.000000' 'app/lib|frontend||4|11.000002' \
		'app/lib|frontend|app::f|4|9.000000' 'app/lib|frontend|app::g|2|0.000000' \
		'app/lib|profiler||2|0.000000'
}

@test "a pipe gives the same sums by label as a file, in both formats and any pages" {
	for layout in '8 4096' '9 4096' '8 7' '9 5' '9 1'; do
		# shellcheck disable=SC2086
		nested $layout
		diff <(mmprof-dump -g thread,kind,label p) <(TMPDIR=/absent mmprof-dump -g thread,kind,label < <(cat p))
	done
}

@test "a stage is the outermost activity, or any pass on MIR" {
	profile 9 4096 '1 20 30 GenericActivity mir_pass_gvn|DefId(0:4 ~ app[1f2e]::f)' \
		'1 40 45 GenericActivity inner' '1 10 50 Query typeck|app::f' '1 5 60 GenericActivity type_check_crate' \
		'1 0 100 Query analysis|()'
	mmprof-dump -g stage p | pick stage,self_ms |
		is_table 'stage|self_ms' '|0.000045' 'type_check_crate|0.000045' 'mir_passes|0.000010'
}

@test "a function is spelled without hashes, and without its own crate" {
	profile 9 4096 '1 0 1 GenericActivity mir_pass_gvn|DefId(0:4 % app[0f2e]::f)' \
		'2 1 9 LLVM_Pass GVNPass|core[c1]::mem::swap::<app[f2e77]::Row, app[99]::Row>' \
		'2 0 10 GenericActivity codegen_module_optimize|app-cgu.0'
	sed 's/LLVM_Pass/LLVM Pass/; s/4 % app/4 ~ app/' p >spaced
	mmprof-dump -g function spaced | pick function | is_table function 'core::mem::swap::<Row, app::Row>' ''
}

@test "a span that only waits is no work, and metadata's queries are frontend" {
	profile 9 4096 '1 10 20 Query optimized_mir|app::f' '1 0 50 GenericActivity generate_crate_metadata' \
		'1 60 70 Query layout_of|u8' '1 55 80 GenericActivity codegen_module|c|12' \
		'1 50 90 GenericActivity codegen_crate' '2 50 200 GenericActivity LLVM_passes' \
		'1 92 94 Query def_span|app::f' '1 90 99 GenericActivity self_profile_alloc_query_strings' \
		'1 210 240 GenericActivity run_linker' '1 300 307 GenericActivity incr_comp_persist_result_cache'
	mmprof-dump -g phase p | pick phase,self_ms | is_table 'phase|self_ms' 'wait|0.000165' \
		'metadata|0.000040' 'link|0.000030' 'backend|0.000025' 'frontend|0.000010' \
		'profiler|0.000009' 'overhead|0.000007'
}

@test "times and string addresses may be above 32 bits" {
	profile 9 4096 gap '1 5000000000 70000000000000 Query typeck|app::f'
	mmprof-dump p | pick label,arg,start_ms,time_ms |
		is_table 'label|arg|start_ms|time_ms' 'typeck|app::f|5000.000000|69995000.000000'
}

@test "tabs, line feeds and quotes in names cannot break the table" {
	profile 9 4096 '1 0 5 GenericActivity "a~b|c^d|e'
	mmprof-dump p | pick label,arg | is_table 'label|arg' "'a b|c d e"
}

@test "events that overlap without nesting are counted once, with a warning" {
	profile 9 4096 '1 0 60 GenericActivity a' '1 40 100 GenericActivity b' '1 0 100 GenericActivity all'
	run -0 --separate-stderr mmprof-dump -g thread p
	[ "$stderr" = 'mmprof-dump: p: warning: events overlap without nesting (1 of them), so self times are inexact' ]
	is_table 'thread|count|self_ms' '1|3|0.000100' <<<"$output"
}

@test "unnamed queries keep their time, with a warning" {
	profile 9 4096 '1 0 75 Query ?' '1 0 100 GenericActivity analysis'
	run -0 --separate-stderr mmprof-dump -g label p
	[ "$stderr" = 'mmprof-dump: p: warning: 75% of the time is in events without a name; rustc names its queries last, so the compilation probably failed' ]
	is_table 'label|count|self_ms' '<unknown>|1|0.000075' 'analysis|1|0.000025' <<<"$output"
}

@test "a result that a rebuild loads without a name is no sign of failure" {
	profile 9 4096 '1 0 75 IncrementalLoadResult |' '1 0 100 GenericActivity analysis'
	run -0 --separate-stderr mmprof-dump -g kind p
	[ -z "$stderr" ]
}

@test "what is no whole profile is refused with the cause" {
	: >p
	refuses 1 'mmprof-dump: p: the file is empty; make a profile with rustc -Zself-profile' mmprof-dump p
	echo text >p
	refuses 1 'mmprof-dump: p: not a self-profile; give a .mm_profdata file from rustc -Zself-profile' mmprof-dump p
	printf 'MMPD\11\0\0\0' >p
	refuses 1 'mmprof-dump: p: the profile is cut off: it has no events; rustc was killed or the disk was full, so profile again' mmprof-dump p
	printf 'MMPD\12\0\0\0' >p
	refuses 1 'mmprof-dump: p: format 10 is newer than 8 and 9, which this reads; use a newer cratetime' mmprof-dump p
	profile 9 4096 '1 9 5 GenericActivity a'
	refuses 1 'mmprof-dump: p: the profile is damaged or cut off: event 1 ends before it starts; profile again' mmprof-dump p
	refuses 1 'mmprof-dump: absent: No such file or directory' mmprof-dump absent
}

@test "a small profile cut at any byte is refused" {
	nested 9 4096
	local size status
	size=$(wc -c <p)
	for ((length = 0; length < size; length++)); do
		status=0
		head -c $length p | mmprof-dump -g label >out 2>/dev/null || status=$?
		[ "$status:$(wc -c <out | tr -d ' ')" = 1:0 ]
	done
}

@test "misuse is refused with status 2" {
	refuses 2 "mmprof-dump: give only one of '-g', '-n' and '-r'" mmprof-dump -n -r
	refuses 2 "mmprof-dump: option '-g' takes thread, kind, label, arg, phase, owner, cgu, subject, task, stage, function or shared, not 'size'" mmprof-dump -g size
}
