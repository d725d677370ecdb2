#!/usr/bin/env bats
load helpers
load workspace

# A generic that util re-exports, used by three siblings. Each also has a generic named helper.
setup_file() {
	cd "$BATS_FILE_TMPDIR" || return
	put Cargo.toml '[workspace]' 'resolver = "2"' 'members = ["util", "a", "b", "c"]'
	package util util
	put util/src/lib.rs 'pub use text::render;' 'mod text {' \
		'pub fn render<T: std::fmt::Debug>(value: T) -> String { format!("{value:?}") }' '}'
	for crate in a b c; do
		package $crate $crate '[dependencies]' 'util = { path = "../util" }'
		put $crate/src/lib.rs '#[derive(Debug)] pub struct Own;' \
			'fn helper<T>(value: T) -> T { value }' \
			'pub fn number() -> String { util::render(helper(7u8)) }' \
			'pub fn own() -> String { util::render(Own) }'
	done
	cratetime record -o debug 2>log
	cratetime record -i -o release -- build --release 2>log
}

# generic RECORDING DEF COLUMNS
generic() {
	cratetime generics -f tsv "$BATS_FILE_TMPDIR/$1" | tsv-pick -w "def=$2" -c "$3" | sed 1d
}

# mono ITEM...: the recording r, of base and the siblings a and b. Each is unit|item|def|backend_ms.
mono() {
	mkdir -p r
	table 'format|jobs' '1|1' >r/build.tsv
	table 'unit|deps|frontend_ms|cost_ms|backend_ms|opt_level' "base/lib||10|110|100|${LEVEL:-0}" \
		{a,b}"/lib|base/lib|10|110|100|${LEVEL:-0}" >r/units.tsv
	table 'unit|item|def|backend_ms' "$@" >r/mono.tsv
}

@test "a generic that three crates use is one row, with its repeats and their holder" {
	generic debug util::text::render instances,units,copies,holder | is_table '6|3|2|util/lib'
}

@test "two crates' generics of one name stay apart" {
	generic debug a::helper instances,units | is_table '1|1'
	generic debug b::helper instances,units | is_table '1|1'
}

@test "an instance is charged to the item that calls it" {
	generic-rank -c "$BATS_FILE_TMPDIR/debug" | tsv-pick -w def=util::text::render -w unit=a/lib -c cause |
		sort | is_table a::number a::own cause
}

@test "causes add up to their generics, and instances and symbols to their CGUs" {
	cd "$BATS_FILE_TMPDIR"
	for r in debug release; do
		diff <(generic-rank $r | tsv-sum -k def backend_ms) <(generic-rank -c $r | tsv-sum -k def backend_ms)
		diff <(tsv-sum -k unit backend_ms $r/cgus.tsv) <(tsv-sum -k unit backend_ms $r/mono.tsv)
		diff <(tsv-sum backend_ms $r/cgus.tsv) <(tsv-sum backend_ms $r/symbols.tsv)
	done
}

@test "the text has the generics, the repeats and each crate's CGUs, and with IR what is inlined" {
	run cratetime generics -n 1000 "$BATS_FILE_TMPDIR/debug"
	[[ $status = 0 && $output == *'compiled again in several crates:'*util::text::render*'codegen units of b/lib:'* ]]
	run cratetime generics "$BATS_FILE_TMPDIR/release"
	[[ $status = 0 && $output == *'Melding '*'whose inlining adds the most:'* ]]
}

@test "one shared copy saves the others, but only without optimisation" {
	mono {a,b}'/lib|base::f::<u8>|base::f|30' 'a/lib|base::f::<u16>|base::f|5' 'a/lib|plain|plain|50'
	cratetime generics -f tsv r | pick def,instances,units,backend_ms,repeated_ms,spare_ms,saves_ms,holder |
		is_table 'def|instances|units|backend_ms|repeated_ms|spare_ms|saves_ms|holder' \
			'base::f|3|2|65.000000|30.000000|30.000000|30.000000|base/lib'
	LEVEL=3 mono {a,b}'/lib|base::f::<u8>|base::f|30'
	cratetime generics -f tsv r | pick repeated_ms,spare_ms,holder |
		is_table 'repeated_ms|spare_ms|holder' '30.000000|0.000000|'
}

@test "a copy that rustc made in spite of one upstream cannot be shared" {
	mono {base,a}'/lib|std::f::<u8>|std::f|30'
	cratetime generics -f tsv r | pick copies,spare_ms | is_table 'copies|spare_ms' '1|0.000000'
}

@test "core and std, and a derive's name for a crate, group alike; closures are not instances" {
	mono 'a/lib|core::f::<u8>|core::f|4' 'b/lib|std::f::<u8>|std::f|4' 'b/lib|std::f::<u8>::{closure#0}|std::f|1' \
		'a/lib|m::_::_serde::g::<u8>|m::_::_serde::g|1' 'b/lib|serde::g::<u8>|serde::g|1'
	cratetime generics -f tsv r | pick def,instances,units,backend_ms |
		is_table 'def|instances|units|backend_ms' 'std::f|2|2|9.000000' 'serde::g|2|2|2.000000'
}

@test "a recording without instances is refused" {
	mono
	rm r/mono.tsv
	refuses 1 "cratetime: r: it has no mono.tsv, as no code was profiled; run 'cratetime record' on a build" \
		cratetime generics r
}

@test "-o writes the four tables that the other options print" {
	recording=$BATS_FILE_TMPDIR/debug
	generic-rank -o out "$recording"
	generic-rank "$recording" | diff - out/generics.tsv
	generic-rank -u "$recording" | diff - out/calls.tsv
	generic-rank -c "$recording" | diff - out/causes.tsv
	generic-rank -s "$recording" | diff - out/total.tsv
}
