#!/usr/bin/env bats
# A build that compiles is recorded, whatever the profiler makes of it.
# shellcheck disable=SC2016
load helpers
load workspace

latest=target/cratetime/latest

# A library and a program that uses it. The LINEs run before each rustc, with its arguments in $*.
with_rustc() {
	package . app '[workspace]' '[dependencies]' 'base.path = "base"'
	package base base
	put base/src/lib.rs 'pub struct Sum(pub u8);' 'impl Sum { pub fn add(&self) -> u8 { self.0 + 1 } }'
	put src/main.rs 'fn main() { println!("{}", base::Sum(1).add()) }'
	script faulty "$@" 'exec "$@"'
	export RUSTC_WRAPPER=$PWD/faulty
}

details() {
	pick unit,detail,detail_reason <$latest/units.tsv | sed 1d | is_table "$@"
}

hits_in() {
	mmprof-dump -g kind "$1"/*.mm_profdata | tsv-pick -w kind=QueryCacheHit -c count | sed 1d
}

# Each layer doubles the type, so its name has some 2^$1 words.
deep_layers() {
	package . app '[workspace]'
	put src/main.rs '#[derive(Clone)] struct Pair<A, B>(A, B);' \
		'#[inline(never)] fn twice<S: Clone>(s: S) -> impl Clone { Pair(s.clone(), s) }' \
		"fn main() { let s = (); $(printf 'let s = twice(s); %.0s' $(seq "$1")) std::hint::black_box(s); }"
}

@test "a check that crashes leaves the generated code, by symbol, and the edges to it" {
	with_rustc 'case $CARGO_CRATE_NAME$* in base*query-keys*) exit 101 ;; esac'
	cratetime record -- -q
	details 'base/lib|code|rustc failed in its check' 'app/bin|symbols|'
	tsv-pick -w 'symbol=base::{{impl}}' $latest/symbols.tsv >row
	pick name,file <row | is_table 'name|file' 'impl Sum|base/src/lib.rs'
	holds "$(pick backend_ms <row | sed 1d) > 0"
	grep -q 'app::main	base/lib	base::Sum	' $latest/edges.tsv
	[[ $(cratetime report) == *'base/lib has symbols only for its generated code: rustc failed in its check.' ]]
}

@test "a crash under the profiler costs that unit its detail, and is not shown" {
	with_rustc 'case $CARGO_CRATE_NAME$* in base*$CRASH*) echo panicked >&2; exit 101 ;; esac'
	CRASH=function-args run -0 cratetime record -- -q
	[[ $output != *panicked* ]]
	details 'base/lib|stages|rustc failed under the profiler' 'app/bin|symbols|'
	CRASH=self-profile cratetime record -- -q
	details 'base/lib|times|rustc failed under the profiler' 'app/bin|symbols|'
	[[ $(cratetime report) == *'base/lib has no symbols: rustc failed under the profiler.' ]]
}

@test "a crash after the rmeta is out announces it once, and its dependents still link" {
	with_rustc 'case $CARGO_CRATE_NAME$* in base*self-profile*) "$@"; exit 101 ;; esac'
	cratetime record -- -q
	details 'base/lib|times|rustc failed under the profiler' 'app/bin|symbols|'
}

@test "a check that hangs is ended with all that it started" {
	with_rustc "case \$* in *query-keys*) sleep 300 & echo \$! >'$PWD/pid'; wait ;; esac"
	rustc-wrap -w work -- -q
	capture=work/$(unitparse -t captures work | cell base/lib capture)
	run -1 rustc-wrap -r "$capture" -o scratch -k 1
	is_table 'detail_reason|deep_item' 'its check took too long|' <<<"$output"
	eventually has_ended "$(cat pid)"
	run -1 rustc-wrap -r "$capture" -o scratch -k 0
	is_table 'detail_reason|deep_item' 'no time was left for its check|' <<<"$output"
	[ -z "$(find scratch -name '*.mm_profdata*')" ]
}

@test "keys that explode name the type that did it, in a debug and in a release build" {
	(($(rust_minor) >= 95)) || skip 'an older check prints no such keys'
	deep_layers 21
	for profile in dev release; do
		CARGO_PROFILE_DEV_DEBUG=0 cratetime record -- -q --profile $profile 2>/dev/null
		details 'app/bin|code|its types are too deep for rustc to print'
		[[ $(cell app/bin deep_item <$latest/units.tsv) =~ ^(app::twice|Pair)$ ]]
		grep -q '	app::twice	function	fn twice	src/main.rs' $latest/symbols.tsv
		[ "$(wc -L <$latest/mono.tsv)" -lt 3000 ]
	done
	[[ $(cratetime report) == *'In app/bin, look at '* ]]
}

@test "a condensed profile has under half of the cache hits, and the same names and references" {
	package . shop '[workspace]'
	mkdir src
	cp "$FIXTURES/shop.rs" src/lib.rs
	script forking '"$@"'
	for wrapper in '' "$PWD/forking"; do
		rm -rf work raw small
		RUSTC_WRAPPER=$wrapper rustc-wrap -w work -- -q 2>/dev/null
		capture=work/$(unitparse -t captures work | cell shop/lib capture)
		rustc-wrap -r "$capture" -o small -k 100
		rustc-wrap -r "$capture" -o raw -c -- "-Zself-profile=$PWD/raw" \
			-Zself-profile-events=generic-activity,query-provider,query-cache-hit,query-keys
		[ "$(echo small/*.mm_profdata)" = small/keys.mm_profdata ]
		holds "$(hits_in small) < $(hits_in raw) / 2"
		for option in -n -r; do diff <(mmprof-dump $option raw/*.mm_profdata) <(mmprof-dump $option small/keys.mm_profdata); done
	done
}

@test "a program with an atomic gets its symbols" {
	library 'use std::sync::atomic::*;' 'pub fn next(n: &AtomicU8) -> u8 { n.fetch_add(1, Ordering::Relaxed) }'
	cratetime record -- -q
	details 'app/lib|symbols|'
}

@test "a macro that is slow only once keeps its time, and no function gets it" {
	package . app '[workspace]' '[dependencies]' 'mac.path = "mac"'
	package mac mac '[lib]' 'proc-macro = true'
	put mac/src/lib.rs 'use proc_macro::TokenStream;' '#[proc_macro] pub fn once(input: TokenStream) -> TokenStream {' \
		'if std::fs::create_dir("cache").is_ok() { std::thread::sleep(std::time::Duration::from_secs(1)) } input }'
	put src/lib.rs 'mac::once! {}' 'pub fn innocent() -> String { format!("{:?}", vec![1]) }'
	cratetime record -- -q
	holds "$(tsv-pick -w 'subject=mac::once!' -c frontend_ms $latest/tasks.tsv | sed 1d) > 900"
}

@test "an optimised build has LLVM's times by function, and an unincremental program its code" {
	(($(rust_minor) >= 85)) || skip "an older rustc does not name the function in LLVM's passes"
	package . app '[workspace]'
	put src/main.rs 'mod sums { #[inline(never)] pub fn sorted(mut v: Vec<String>) -> usize { v.sort(); v.len() } }' \
		'fn main() { println!("{}", sums::sorted(std::env::args().collect())) }'
	cratetime record -- -q --release
	holds "$(tsv-pick -w symbol=app::sums::sorted $latest/mono.tsv | total_ns measured_ms) > 0"
	holds "$(total_ns measured_ms <$latest/mono.tsv) > $(total_ns backend_ms <$latest/mono.tsv) / 5"
	CARGO_INCREMENTAL=0 cratetime record -- -q
	holds "$(tsv-pick -w symbol=app::sums::sorted $latest/mono.tsv | total_ns backend_ms) > 0"
}

@test "unit-each gives each unit four times its frontend and five seconds, within the whole's limit" {
	table 'jobs|cores|wall_ms' '8|1|10000' >build.tsv
	table 'unit|capture|frontend_ms' 'huge|c1|60000' 'small|c2|900' >queue.tsv
	run -0 --separate-stderr unit-each build.tsv queue.tsv echo
	[[ $output =~ ^'huge c1 2'[0-3]$'\nsmall c2 9'$ ]]
	# shellcheck disable=SC2154
	[ "${stderr_lines[1]}" = '   Profiling small (2 of 2, about 1 s left)' ]
	run -1 --separate-stderr unit-each build.tsv queue.tsv false
	[ "${#stderr_lines[@]}" = 1 ]
}
