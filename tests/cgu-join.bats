#!/usr/bin/env bats
load helpers

mono() {
	table 'item|def|cgu|size' 'f::<u8>|f|c0|1' 'f::<u16>|f|c0|1' 'm::g|m::g|c0|6' 'f::<u8>|f|c1|1' >mono.tsv
}

@test "a CGU's time is shared equally, to the nanosecond, and other rows pass" {
	mono
	table 'owner|cgu|self_ms' '|c0|1' '|c1|2' '|empty|3' 'app::h|c0|4' '||5' | cgu-join mono.tsv |
		is_table 'owner|cgu|self_ms|item|def' 'f|c0|0.333333|f::<u8>|f' 'f|c0|0.333334|f::<u16>|f' \
			'm::g|c0|0.333333|m::g|m::g' 'f|c1|2.000000|f::<u8>|f' '|empty|3||' 'app::h|c0|4||' '||5||'
}

@test "-w shares by weight" {
	mono
	table 'cgu|self_ms' 'c0|16' | cgu-join -w size mono.tsv | pick item,self_ms |
		is_table 'item|self_ms' 'f::<u8>|2.000000' 'f::<u16>|2.000000' 'm::g|12.000000'
}

@test "time that LLVM measured for a function goes to that function, in either mangling" {
	mono
	table 'cgu|subject|self_ms' 'c0|app[1f2e3d4c5b6a7988]::f::<u16>|5' 'c0|app::m::g::h0123456789abcdef|7' 'c1||1' |
		cgu-join mono.tsv | pick item,self_ms,measured_ms | is_table 'item|self_ms|measured_ms' \
		'f::<u16>|5.000000|5.000000' 'm::g|7.000000|7.000000' 'f::<u8>|1.000000|0.000000'
}

@test "CGUs of one name in two units do not mix" {
	table 'unit|item|def|cgu' 'lib|a|a|c' 'test|b|b|c' >mono.tsv
	table 'unit|cgu|self_ms' 'test|c|1' | cgu-join mono.tsv | pick item | is_table item b
}

@test "inputs from different builds are refused" {
	mono
	table 'cgu|self_ms' 'other|1' >costs.tsv
	refuses 1 "cgu-join: costs.tsv:2: cgu 'other' is not in mono.tsv, nor is any other; the two come from different builds, so make both in one run of rustc" \
		cgu-join mono.tsv costs.tsv
}

@test "under LTO, other crates' functions take their part of what was not measured" {
	mono
	table 'cgu|subject|self_ms' 'c1|app[1f2e]::f::<u8>|1' 'c1|std[3d4c]::h|3' 'c1||8' 'std.0|std[3d4c]::k|1' 'std.0||5' |
		cgu-join mono.tsv | tsv-sum -k item self_ms,measured_ms | is_table 'item|self_ms|measured_ms' \
		'std::h|9.000000|3.000000' 'std::k|6.000000|1.000000' 'f::<u8>|3.000000|1.000000'
}
