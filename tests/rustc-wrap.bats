#!/usr/bin/env bats
# shellcheck disable=SC2016
load helpers
load workspace

capture() {
	rustc-wrap -w work -- "$@"
}

replay() {
	local folder
	folder=$(unitparse -t captures work | cell "$1" capture)
	rustc-wrap -r "work/$folder" -o scratch "${@:2}"
}

# The library's symbols, which hold the mangling and the hash of each.
symbols() {
	grep -aoE '_(ZN|R)[A-Za-z0-9_]*answer[A-Za-z0-9_]*' "$1"/debug/libapp.rlib | sort -u
}

# A library that uses the macro mac::it!, whose body is the arguments.
macro_user() {
	package . app '[workspace]' '[dependencies]' 'mac.path = "mac"'
	put src/lib.rs 'mac::it!();'
	package mac mac '[lib]' 'proc-macro = true'
	put mac/src/lib.rs 'use proc_macro::TokenStream;' \
		'#[proc_macro] pub fn it(input: TokenStream) -> TokenStream {' "$@" 'input }'
}

@test "symbols are mangled as in a plain build" {
	library
	cargo build -q
	capture -q
	[ -n "$(symbols target)" ]
	[ "$(symbols work/target)" = "$(symbols target)" ]
}

@test "the user's RUSTFLAGS stay, and beat ours in any spelling" {
	library '#[cfg(not(mine))] compile_error!("no RUSTFLAGS");' 'pub fn answer() {}'
	RUSTFLAGS='--cfg mine -A unexpected_cfgs -C symbol_mangling_version=v0' capture -q
	[[ $(symbols work/target) == _R* ]]
}

@test "rustflags from the configuration stay" {
	library '#[cfg(not(mine))] compile_error!("no rustflags");'
	put .cargo/config.toml 'build.rustflags = ["--cfg", "mine", "-Awarnings"]'
	capture -q
}

@test "a setting before the subcommand counts, though ours come after it" {
	library '#[cfg(not(mine))] compile_error!("no rustflags");'
	capture --config 'build.rustflags=["--cfg", "mine", "-Awarnings"]' build -q
}

@test "feature gates stay shut, unless the user opened them" {
	[[ $(rustc -V) != *nightly* ]] || skip 'they are open on nightly'
	library '#![feature(never_type)]' 'pub type Never = !;'
	run -101 capture -q
	[[ $output == *'never_type'* ]]
	rm -r work
	RUSTC_BOOTSTRAP=other run -101 capture -q
	rm -r work
	RUSTC_BOOTSTRAP=app capture -q
	replay app/lib -c
}

@test "a build script sees the environment of a plain build" {
	library
	put build.rs 'fn main() {' \
		'let mut lines: Vec<_> = std::env::vars().map(|(k, v)| format!("{k}={v}\n")).collect();' \
		'lines.sort(); std::fs::write("seen", lines.concat()).unwrap(); }'
	same() { grep -vE '^(_|SHLVL|OUT_DIR|CARGO_MAKEFLAGS|(DY)?LD_[A-Z_]*PATH|M(AKE)?FLAGS)=' seen; }
	cargo build -q
	same >plain
	capture -q
	same | diff plain -
}

@test "a build script's probes are not unlocked, and are not units" {
	[[ $(rustc -V) != *nightly* ]] || skip 'nothing is locked on nightly'
	library
	put probe.rs '#![feature(never_type)]'
	put build.rs 'use std::{env::var, process::Command};' 'fn main() {' \
		'let rustc = var("RUSTC").unwrap();' \
		'let mut probe = Command::new(var("RUSTC_WRAPPER").unwrap_or("env".into()));' \
		'probe.args([&rustc, "--crate-name=app", "--crate-type=lib", "probe.rs", "--out-dir"]);' \
		'assert_eq!(probe.arg(var("OUT_DIR").unwrap()).status().unwrap().code(), Some(1)); }'
	capture -q
	unitparse work | pick unit | is_table unit app/build-script app/run app/lib
}

@test "a nested cargo builds as usual, and is part of its script's run" {
	library
	package inner inner '[workspace]'
	put inner/src/lib.rs 'const _: () = assert!(option_env!("RUSTC_BOOTSTRAP").is_none());'
	put build.rs 'use std::{env::var, process::Command};' 'fn main() {' \
		'let mut cargo = Command::new(var("CARGO").unwrap());' \
		'cargo.current_dir("inner").args(["build", "--target-dir", &var("OUT_DIR").unwrap()]);' \
		'assert!(cargo.status().unwrap().success()); }'
	capture -q
	unitparse work | pick unit | is_table unit app/build-script app/run app/lib
}

@test "a crate that reads RUSTC_BOOTSTRAP finds it unset, and still gets its times" {
	library 'const _: () = assert!(option_env!("RUSTC_BOOTSTRAP").is_none());'
	run -0 capture -q
	[ -z "$output" ]
	holds "$(unitparse work | cell app/lib frontend_ms) > 0"
}

@test "arguments that come in a file are read" {
	library
	__CARGO_TEST_FORCE_ARGFILE=1 capture -q
	holds "$(unitparse work | cell app/lib backend_ms) > 0"
}

@test "a command past the system's limit is captured and replayed" {
	library '#[cfg(not(last))] compile_error!("cut off");'
	mkdir .cargo
	{
		printf 'build.rustflags = ["-Awarnings", "--cfg", "last", "@%s/flags"]\n' "$PWD"
	} >.cargo/config.toml
	awk 'BEGIN { printf "--cfg=long=\""; for (i = 0; i < 150000; i++) printf "0123456789"; print "\"" }' >flags
	capture -q
	replay app/lib
	[ -s scratch/arguments ]
}

@test "rustc shares cargo's jobserver, and a replay gets no stale one" {
	macro_user 'if let Ok(flags) = std::env::var("CARGO_MAKEFLAGS") {' \
		'let fd = flags.rsplit(",").next().unwrap();' \
		'let kind = std::fs::metadata(format!("/dev/fd/{fd}")).unwrap().file_type();' \
		'println!("pipe: {}", std::os::unix::fs::FileTypeExt::is_fifo(&kind)); }'
	run -0 capture -q
	[ "$output" = 'pipe: true' ]
	replay app/lib -c
	[ ! -s scratch/mono.txt ] && [ ! -s scratch/stderr.txt ]
}

@test "what a macro prints reaches the user, whole" {
	macro_user 'println!("MONO_ITEM of its own"); eprint!("no line end");'
	run -0 --separate-stderr capture -q
	[ "$output" = 'MONO_ITEM of its own' ]
	# shellcheck disable=SC2154
	[[ $stderr == 'no line end'* ]]
}

@test "a dependent starts at the rmeta, before its dependency has ended" {
	package . app '[workspace]' '[dependencies]' 'base.path = "base"'
	put src/lib.rs ''
	package base base
	put base/src/lib.rs ''
	# This holds base open until app has begun, which only pipelining allows.
	script hold '[ "$CARGO_CRATE_NAME" != app ] || : >begun' '"$@" || exit' \
		'case $CARGO_CRATE_NAME$* in base*--emit*) ;; *) exit ;; esac' \
		'for i in $(seq 200); do [ -e begun ] && exit; sleep 0.1; done; exit 1'
	RUSTC_WRAPPER=./hold capture -q -j2
}

@test "the user's wrapper runs, from the environment or the configuration" {
	library '#[cfg(not(wrapped))] compile_error!("not wrapped");'
	script 'my tools/wrap' 'case $* in *--emit*) set -- "$@" --cfg wrapped -Awarnings ;; esac' 'exec "$@"'
	RUSTC_WRAPPER='my tools/wrap' capture -q
	replay app/lib -c
	rm -r work
	capture -q --config 'build.rustc-wrapper="my tools/wrap"'
	rm -r work
	RUSTC_WORKSPACE_WRAPPER="$PWD/my tools/wrap" capture -q
	put .cargo/config.toml 'build.rustc-wrapper = "my tools/wrap"'
	cd src
	capture -q
	holds "$(unitparse work | cell app/lib metadata_ms) > 0"
	rm -r work
	RUSTC_WRAPPER='' run -101 capture -q
}

@test "sccache is left out, and the user is told" {
	library
	script sccache 'case $* in *--emit*) exit 1 ;; esac' 'exec "$@"'
	put .cargo/config.toml 'build.rustc-wrapper = "./sccache"'
	run -0 capture -q
	[ "$output" = 'rustc-wrap: building without sccache, since a cached unit shows nothing of its cost' ]
}

@test "the user's target folder is neither used nor changed, and no profile stays" {
	library
	cargo build -q
	before=$(find target -type f -exec cksum {} + | sort)
	CARGO_BUILD_BUILD_DIR=$PWD/target/apart capture -q --target-dir target
	[ "$(find target -type f -name '[!.]*' -exec cksum {} + | sort)" = "$(grep -v '/\.[^/]*$' <<<"$before")" ]
	unitparse work | pick unit | is_table unit app/lib
	[ -z "$(find work -name '*.mm_profdata')" ]
}

@test "run, test and bench build what they would, and run nothing" {
	package . app '[workspace]'
	put src/main.rs 'fn main() { std::fs::write("ran", "").unwrap() }' '#[test] fn t() { main() }'
	put .cargo/config.toml 'alias.go = "t --quiet"'
	for case in 'r -q file --release|build -q' 'bench -q -- --x|bench -q --no-run' \
		'--offline go t|--offline test --quiet t --no-run' '-q --timings|-q build'; do
		rm -rf work
		# shellcheck disable=SC2086
		capture ${case%|*}
		unitparse -t build work | pick command | is_table command "cargo ${case#*|}"
	done
	[ ! -e ran ]
}

@test "a command that compiles nothing, or edits sources, is refused" {
	library
	refuses 1 "rustc-wrap: cannot record 'cargo publish'; use build, check, test, bench, run, clippy or rustc" \
		capture publish
	refuses 1 'rustc-wrap: cannot record a build with --fix, which changes the sources; leave it out' \
		capture clippy --fix
	refuses 1 'rustc-wrap: src: the folder is not empty; a clean build needs a new one' rustc-wrap -w src
	refuses 2 "rustc-wrap: give either '-w' alone, or '-r' with '-o'" rustc-wrap -r capture
}

@test "a replay writes only in its scratch folder" {
	library
	put src/main.rs 'fn main() { app::answer(); }'
	capture -q
	before=$(find work -type f -exec cksum {} + | sort)
	replay app/lib -m -- "-Zself-profile=$PWD/scratch"
	grep -q '^MONO_ITEM fn answer @@' scratch/mono.txt
	grep -q '^src/lib.rs:$' scratch/dep-info.d
	ls scratch/cwd/src/lib.rs scratch/app-*.mm_profdata scratch/libapp-*.rlib scratch/incremental
	rm -r scratch
	replay app/bin -m
	grep -q '^MONO_ITEM fn main @@' scratch/mono.txt
	[ "$(find work -type f -exec cksum {} + | sort)" = "$before" ]
}

@test "-c makes metadata alone, and -d drops an option" {
	library
	capture -q
	replay app/lib -c
	[ -z "$(find scratch -name '*.rlib' -o -name incremental)" ]
	rm -r scratch
	replay app/lib -d --emit -d -Cincremental -- --emit=llvm-ir -Ccodegen-units=1
	grep -q '^define .*answer' scratch/app-*.ll
	[ -z "$(find scratch -name '*.rmeta' -o -name incremental)" ]
}

@test "a profile that rustc left unwritten is made again, in the build and in a replay" {
	library
	# Cuts the profile of the next compilation after the file "lose" appears.
	script cutter '"$@" || exit' 'for word; do case $word in -Zself-profile=*) folder=${word#*=} ;; esac; done' \
		'[ -n "$folder" ] && rm lose 2>/dev/null || exit 0' 'printf "MMPD\11\0\0\0" >"$(echo "$folder"/*.mm_profdata)"'
	: >lose
	RUSTC_WRAPPER=./cutter capture -q
	[ ! -e lose ]
	holds "$(unitparse work | cell app/lib backend_ms) > 0"
	: >lose
	replay app/lib -- "-Zself-profile=$PWD/scratch"
	[ ! -e lose ]
	mmprof-dump -g label scratch/*.mm_profdata | grep '^typeck'
}

@test "cargo's messages pass, but for that of the timings report" {
	library
	run -0 capture
	[ "$(awk '{ print $1 }' <<<"$output")" = $'Compiling\nFinished' ]
}

@test "a replay shows rustc's messages only if it fails" {
	library 'fn unused() {}'
	capture -q 2>/dev/null
	run -0 replay app/lib -c
	[ -z "$output" ]
	run -1 replay app/lib -c -- -Dwarnings
	[ "${lines[0]}" = 'error: function `unused` is never used' ]
}
