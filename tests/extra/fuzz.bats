#!/usr/bin/env bats
# Each parser under libFuzzer, ASan and UBSan: briefly and seeded, or for FUZZ_SECONDS each.
# Needs clang and its runtime.
load ../helpers

setup_file() {
	export OBJECTS=$ROOT/build/fuzz SHOP=$BATS_FILE_TMPDIR/shop
	export SANITIZE='-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all'
	build_support make-profile
	compile_profiled "$FIXTURES/shop.rs" "$SHOP" default,args,query-cache-hit -Zspan-free-formats \
		-Zdump-mono-stats="$BATS_FILE_TMPDIR" -Zdump-mono-stats-format=json
	mmprof-dump -n "$SHOP.mm_profdata" >"$SHOP.names"
	grep 'money\|stock\|till' "$SHOP.mono" >"$SHOP.own"
}

# fuzz TOOL ARGUMENT_LISTS SEED_FILE...
fuzz() {
	local object=$OBJECTS/tools/$1.o
	[ -e "$ROOT/tools/$1.c" ] || object=$OBJECTS/tests/support/$1.o
	MAKEFLAGS='' make -s -j2 -C "$ROOT" BUILD="$OBJECTS" CC=clang CPPFLAGS='-include tests/fuzz/redirect.h' \
		CFLAGS="$SANITIZE -fsanitize=fuzzer-no-link" "$OBJECTS/libcratetime.a" "$object"
	# shellcheck disable=SC2086
	clang $SANITIZE -fsanitize=fuzzer -o fuzzer "$ROOT/tests/fuzz/harness.c" "$object" \
		"$OBJECTS/libcratetime.a" -lm
	mkdir corpus
	cp "${@:3}" corpus
	local budget=(-seed=1 -runs=1500)
	[ -z "${FUZZ_SECONDS-}" ] || budget=(-max_total_time="$FUZZ_SECONDS")
	FUZZ_ARGS=$2 ./fuzzer "${budget[@]}" -max_len=16384 -timeout=20 -detect_leaks=0 -close_fd_mask=3 \
		-artifact_prefix="$OBJECTS/" corpus >log 2>&1 || tail -n 60 log
	grep '^Done [0-9]* runs' log >&3
}

@test "profiles" {
	"$BATS_FILE_TMPDIR/make-profile" 8 4096 old <"$ROOT/tests/fuzz/profile.txt"
	"$BATS_FILE_TMPDIR/make-profile" 9 100 new <"$ROOT/tests/fuzz/profile.txt"
	fuzz mmprof-dump 'input;-g label,arg,owner,cgu,task,subject,shared input;-n input;-r input' old new
}

@test "object files" {
	echo 'pub static S: u8 = 1; pub fn f<T: Default>() -> T { T::default() } pub fn g() -> u8 { f() }' >a.rs
	rustc --crate-type lib -Cextra-filename=-1 a.rs
	ar d liba-1.rlib lib.rmeta
	echo 'int f(void) { return 1; }' | clang -target arm64-apple-macos -c -xc -o b.b-cgu.0.rcgu.o -
	ar rc --format=bsd macho.a b.b-cgu.0.rcgu.o 2>/dev/null || ar rc macho.a b.b-cgu.0.rcgu.o
	monoparse liba-1.rlib >code.tsv
	fuzz monoparse 'input;-n input' liba-1.rlib macho.a code.tsv
}

@test "graphs of instances" {
	table 'id|item|def|symbol|needs|self_ms' 'a|f::<u8>|f|app::f|b c|1' 'b|core::ptr::drop_in_place::<T>|d|app|c|2' \
		'c|g::<u8>|g|app|b a|3' 'd|f::<u16>|f|app::h|c d|4' >instances.tsv
	fuzz instance-blame 'input input;-s input input' instances.tsv
}

@test "manifests, and edits to them" {
	printf '%s\n' '[a] # c' "b = { c = 1, f = ['x', \"y\"] }" 'd.e = """' 'z"""' 'f = [' '  "x", # c' '  "y"' ']' \
		'[[g]]' '[h.i."*"]' 'j = 1979-05-27 07:32:00' >seed.toml
	fuzz toml-edit 'input;-e set:a.b.g:1 -e set:h.k:2 -e dotted:a.d.x:3 input;-e prune:a.b.c -e unset:h -e unset:a input;-e include:a.f:z -e exclude:a.f:x -e exclude:a.b.f:y input' \
		seed.toml "$ROOT/tests/demo/app/Cargo.toml"
}

@test "mono items" {
	fuzz monoparse "-s $SHOP.mono_items.json input" "$SHOP.own"
}

@test "paths" {
	monoparse "$SHOP.own" | tsv-pick -c item,owner=def >items
	tsv-pick -c owner=path "$SHOP.names" >paths
	fuzz defpath-norm "input;-w -n $SHOP.names input;-n input $PWD/items" items paths "$SHOP.names"
}

@test "mangled names" {
	for version in v0 legacy; do
		RUSTC_BOOTSTRAP=1 rustc --edition 2021 --crate-type lib -Awarnings --emit llvm-ir -Zunstable-options \
			-Csymbol-mangling-version=$version -o $version.ll "$FIXTURES/shop.rs"
		sed -n 's/^define [^@]*\(@[^(]*shop[^(]*\)(.*/define void \1() {\n  ret void\n}/p' $version.ll |
			split -l 12 - names-$version
	done
	fuzz llparse input names-*
}

@test "LLVM IR" {
	fuzz inline-cost 'input;-s -t 100 input' "$FIXTURES"/ir/*.ll
}

@test "JSON" {
	(cd "$ROOT/tests/demo" && RUSTC_BOOTSTRAP=1 cargo build -Zunstable-options --unit-graph) >graph.json
	fuzz unitparse input graph.json
}

@test "timings pages" {
	cargo new -q --vcs none app
	echo 'fn main() {}' >app/build.rs
	(cd app && cargo build -q --timings)
	sed '/<style/,/<\/style>/d; /const CPU_USAGE/,$d' app/target/cargo-timings/cargo-timing.html >page.html
	fuzz unitparse 'input;-t build input' page.html
}

@test "remedies" {
	mkdir r
	awk -f "$ROOT/tests/bench/units.awk" 6 >r/units.tsv
	table 'remedy|change|unit|dep|deps|kind|frontend_ms|cost_ms|jobs|saves_ms' 'a|set|new|||lib|1|2||' \
		'a|trim|new||||1|||' 'b|jobs|||||||4|9' 'c|drop|new|||||||' >remedies.tsv
	fuzz remedy-price "-a $PWD/r input" remedies.tsv
}

@test "tables" {
	awk -f "$ROOT/tests/bench/units.awk" 6 >units.tsv
	printf '\xef\xbb\xbfTitle\r\n"Unit";kind;deps;frontend_ms;cost_ms\r\na;lib;;1,5;2e1\r\n"b";bin;a;;3\r\n' >units.csv
	fuzz critpath '-j 2 input;-r input' units.tsv units.csv
}
