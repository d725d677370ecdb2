#!/usr/bin/env bats
load helpers

# Prints the def of each item given.
defs() {
	printf 'MONO_ITEM fn %s @@ c[External]\n' "$@" | monoparse | pick def | sed 1d
}

@test "each item gets a row for each of its CGUs, among other output" {
	printf '%s\r\n' '   Compiling app' 'MONO_ITEM fn parse::<i32> @@ a.0[Internal] a.1[External]' \
		'MONO_ITEM static db::S @@' 'MONO_ITEM global_asm @@ a.0[External]' \
		'MONO_ITEM fn std::ptr::drop_in_place::<A> - shim(Some(A)) @@ a.1[Internal]' | monoparse |
		is_table 'item_kind|item|def|shim|cgu|linkage' 'fn|parse::<i32>|parse||a.0|Internal' \
			'fn|parse::<i32>|parse||a.1|External' 'static|db::S|db::S|||' 'global_asm||||a.0|External' \
			'fn|std::ptr::drop_in_place::<A>|std::ptr::drop_in_place|shim(Some(A))|a.1|Internal'
}

@test "def drops generic arguments and closures, and keeps impl headers" {
	defs 'a::Foo::<u8>::go::<u32>::{closure#0}::{closure#1}' '<Vec<a::Foo> as From<&[u8]>>::from' \
		'b::<impl From<b::Bar> for u64>::from' 'f::<impl Fn(u8) -> u8>' 'f::{closure#0}::inner' |
		is_table a::Foo::go '<Vec as From>::from' 'b::<impl From for u64>::from' f f::inner
}

@test "brackets in constants and arrows do not count" {
	defs "S::<'>'>::f" "S::<'\\''>::f" "S::<'@'>::f" 'S::<"> @@ x">::f' "S::<'_, fn(&'a u8) -> u8>::f" |
		sort -u | is_table S::f
}

@test "-s finds each instance's generic definition, and its size" {
	compile_profiled "$FIXTURES/shop.rs" shop default -Zdump-mono-stats=. -Zdump-mono-stats-format=json
	monoparse -u shop/lib -s shop.mono_items.json shop.mono >mono.tsv
	grep 'money::Rate>::' mono.tsv | cut -f 1,3,4 | is_table \
		'shop/lib|<&u32 as money::Rate>::percent|<&R as money::Rate>::percent' \
		'shop/lib|<u32 as money::Rate>::doubled|money::Rate::doubled' \
		'shop/lib|<u32 as money::Rate>::percent|<u32 as money::Rate>::percent'
	holds "$(tsv-pick -w def=till::show mono.tsv | pick size | sed 1d) > \
		$(tsv-pick -w def=till::convert mono.tsv | pick size | sed 1d)"
}

@test "a line that is cut off is refused" {
	local remedy="it was cut off or mixed with other output, so capture each rustc's stdout on its own"
	printf 'x\nMONO_ITEM fn par' >short
	refuses 1 "monoparse: short:2: the MONO_ITEM line lacks its '@@'; $remedy" monoparse short
	printf 'MONO_ITEM fn parse @@ a.0[Inter' >short
	refuses 1 "monoparse: short:1: the MONO_ITEM line lacks the linkage after a CGU; $remedy" monoparse short
}
