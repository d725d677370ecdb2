#!/usr/bin/env bats
# What real recordings say of dependencies: which are used, which version, and what they turn on.
load helpers
load workspace

edge_advice() {
	remedy-find -k edge r | tsv-pick -w change= -c advice
}

@test "two versions of a crate are two crates, in edges and in generics" {
	package . app '[workspace]' 'exclude = ["old", "new"]' '[dependencies]' \
		'old = { package = "dep", path = "old" }' 'new = { package = "dep", path = "new" }'
	package old dep@1.0.0
	package new dep@2.0.0
	for folder in old new; do
		put $folder/src/lib.rs "pub fn $folder() {}" 'pub fn same<T>(value: T) -> T { value }'
	done
	put src/lib.rs 'pub fn a() -> u8 { old::old(); old::same(1) }' 'pub fn b() -> u8 { new::new(); new::same(2) }'
	cratetime record -o r 2>log
	tsv-pick -w unit=app/lib -w to_unit!=app/lib -c from,to_unit,to r/edges.tsv | is_table 'from|to_unit|to' \
		'app::a|dep@1.0.0/lib|dep::'{old,same} 'app::b|dep@2.0.0/lib|dep::'{new,same}
	generic-rank r | pick def,instances | grep same | sort | is_table 'dep@1.0.0::same|1' 'dep@2.0.0::same|1'
	edge_advice | is_table advice
}

@test "a crate is not taken for the standard library's of the same name" {
	package . app '[workspace]' 'exclude = ["dep"]' '[dependencies]' 'hashbrown.path = "dep"'
	package dep hashbrown
	put dep/src/lib.rs 'pub fn own() {}'
	put src/lib.rs 'pub struct Table(std::collections::HashMap<u8, u8>);' \
		'pub fn new() -> Table { hashbrown::own(); Table(Default::default()) }'
	cratetime record -o r 2>log
	tsv-pick -w to_unit=hashbrown/lib -c to r/edges.tsv | is_table to hashbrown::own
}

@test "rustc says what is unused, and one that turns a feature on is not called so" {
	package . app '[workspace]' 'exclude = ["dep"]' '[dependencies]'
	for name in base idle macros switch; do
		package dep/$name $name
		put dep/$name/src/lib.rs ''
		echo "$name.path = \"dep/$name\"" >>Cargo.toml
	done
	printf '%s\n' '[features]' 'fast = []' >>dep/base/Cargo.toml
	printf '%s\n' '[dependencies]' 'base = { path = "../base", features = ["fast"] }' >>dep/switch/Cargo.toml
	put dep/base/src/lib.rs 'pub fn is_fast() -> bool { cfg!(feature = "fast") }'
	put dep/macros/src/lib.rs '#[macro_export] macro_rules! yes { () => { true } }'
	put src/lib.rs 'pub fn check() -> bool { base::is_fast() == macros::yes!() }'
	cratetime record -o r 2>log
	run -1 grep -i 'warning' log
	dep-use -p app r | pick dep,used | sort |
		is_table 'base/lib|yes' 'dep|used' 'idle/lib|no' 'macros/lib|yes' 'switch/lib|no'
	edge_advice | is_table advice 'Remove the unused dependency of app on idle' \
		'Drop the dependency of app on switch, and ask directly for what it turns on: base/fast'
}

@test "a macro that is slow only the first time keeps its time, which no function gets" {
	package . app '[workspace]' '[dependencies]' 'pm.path = "pm"'
	package pm pm '[lib]' 'proc-macro = true'
	put build.rs 'fn main() {}'
	put pm/src/lib.rs 'use proc_macro::TokenStream;' '#[proc_macro] pub fn schema(_: TokenStream) -> TokenStream {' \
		'if std::fs::create_dir(std::env::var("OUT_DIR").unwrap() + "/cache").is_ok() {' \
		'std::thread::sleep(std::time::Duration::from_secs(2)) } TokenStream::new() }'
	put src/lib.rs 'pm::schema! {}' 'pub fn innocent() -> Vec<u8> { (1..9).map(|n| n * 2).collect() }'
	cratetime record -o r 2>log
	tsv-pick -w unit=app/lib r/tasks.tsv | tsv-sum -k task -n 1 frontend_ms >dearest.tsv
	pick task <dearest.tsv | is_table task 'macro expansion'
	holds "$(pick frontend_ms <dearest.tsv | sed 1d) > 1900"
}

@test "generics are shared by opt-level and by their inline attribute, as rustc does" {
	put Cargo.toml '[workspace]' 'resolver = "2"' 'members = ["util", "a", "b"]'
	package util util
	put util/src/lib.rs '#[inline(never)] pub fn never<T: std::fmt::Debug>(v: T) { println!("{v:?}") }' \
		'#[inline(always)] pub fn always<T: std::fmt::Debug>(v: T) { println!("{v:?}") }' \
		'pub fn plain<T: std::fmt::Debug>(v: T) { for _ in 0..2 { println!("{v:?}") } }'
	for crate in a b; do
		package $crate $crate '[dependencies]' 'util.path = "../util"'
		put $crate/src/lib.rs 'pub fn all() -> [fn(u8); 3] { [util::never, util::always, util::plain] }'
	done
	for shared in '0 never plain' 's never plain' '3 never'; do
		CARGO_PROFILE_DEV_OPT_LEVEL=${shared%% *} cratetime record -o r 2>log
		[ "$(generic-rank r | tsv-pick -w holder!= -c def | sed -n 's/^util:://p' | sort | xargs)" = "${shared#* }" ]
	done
}
