#!/usr/bin/env bats
# The private copy: a build sees there what it would at home, and can change nothing at home.
# shellcheck disable=SC2016
load helpers
load workspace

latest=target/cratetime/latest

setup() {
	own_temporary_folder
	export GIT_CONFIG_GLOBAL=/dev/null GIT_{AUTHOR,COMMITTER}_NAME=test GIT_{AUTHOR,COMMITTER}_EMAIL=test@test
}

# Every file and folder here with its time and contents, but for the recordings.
snapshot() {
	find . -name target -prune -o \( -type f -exec cksum {} \; -exec ls -ln --full-time {} \; \) -o -print | sort
}

# build_script FILE STATEMENT...: run(..) gives what a shell command prints, and fails with it.
build_script() {
	put "$1" '#![allow(unused)] use std::fs::*;' 'fn run(line: &str) -> String {' \
		'let out = std::process::Command::new("sh").args(["-ec", line]).output().unwrap();' \
		'assert!(out.status.success(), "{line}: {out:?}"); String::from_utf8(out.stdout).unwrap() }' \
		'fn main() {' "${@:2}" '}'
}

@test "what a build writes among its sources, its dependencies and its links stays in the copy" {
	package repo/app app '[workspace]' '[dependencies]' 'near.path = "../../near"' "far.path = '$PWD/far'"
	put shared/src/lib.rs ''
	ln -s ../../shared/src repo/app/src
	put repo/web/bindings.ts old
	git init -q repo
	for name in near far; do
		package "$name" "$name"
		put "$name/src/lib.rs" ''
		build_script "$name/build.rs" 'run("echo >>src/lib.rs; : >src/new.rs");'
	done
	build_script repo/app/build.rs 'run("echo >>src/lib.rs; echo new >../web/bindings.ts; : >../../stray");'
	snapshot >"$TMPDIR.before"
	cratetime -C repo/app record -u -- -q
	snapshot | diff "$TMPDIR.before" -
	pick file <repo/app/$latest/sources.tsv | grep 'rs$' | sort | is_table ../../far/build.rs \
		../../far/src/lib.rs ../../near/build.rs ../../near/src/lib.rs build.rs src/lib.rs
	[ -z "$(ls -A "$TMPDIR")" ]
}

@test "the build reads ignored, large, neighbouring and prebuilt files, and no large one is copied" {
	package app app '[workspace]'
	cd app
	git init -q
	put .gitignore /target /secret.txt /data
	for file in secret.txt ../beside.txt data/small node_modules/x/small target/debug/plug.wasm; do put $file ''; done
	put target/debug/.cargo-lock ''
	for file in data/large node_modules/x/large target/debug/deps/large; do
		mkdir -p "${file%/*}"
		dd if=/dev/null of=$file bs=1000000 seek=20 2>/dev/null
	done
	put src/lib.rs 'macro_rules! all { ($($f:literal)*) => { $(const _: &str = include_str!($f);)* } }' \
		'all!("../secret.txt" "../../beside.txt" "../data/small" "../node_modules/x/small");' \
		'all!("../target/debug/plug.wasm" "../data/large");'
	root=$(workspace-copy -w ../work)
	[ -z "$(find "$TMPDIR" -type f -size +1000)" ]
	[ ! -L "$root/secret.txt" ] && [ ! -e "$root/target/debug/deps" ]
	rustc-wrap -w ../work -- check -q
	workspace-copy -r ../work
	[ -z "$(ls -A "$TMPDIR")" ] && [ -e data/large ] && [ -e ../beside.txt ]
}

@test "each configuration above the workspace counts once, and its paths lead into the copy" {
	package up/app app '[workspace]' '[dependencies]' 'patched = "9"'
	package up/patched patched@9.0.0
	put up/patched/src/lib.rs ''
	put up/app/src/lib.rs ''
	put up/.cargo/config.toml 'build.rustflags = ["-Aunused"]' 'patch.crates-io.patched.path = "patched"'
	put up/app/.cargo/config.toml 'build.rustflags = ["-Adead_code"]' 'env.APP_FOLDER = { value = "", relative = true }'
	build_script up/app/build.rs 'run(": >$APP_FOLDER/written");' \
		'assert_eq!(std::env::var("CARGO_ENCODED_RUSTFLAGS").unwrap(), "-Aunused\x1f-Adead_code");'
	cratetime -C up/app/src record -u -- -q --offline
	[ ! -e up/app/written ]
	TMPDIR=$PWD/up cratetime -C up/app record -u -- -q --offline
}

@test "git answers in a repository, a worktree and a submodule, and their index stays as it is" {
	package main app '[workspace]'
	put main/src/lib.rs ''
	put main/.gitignore target/ Cargo.lock
	build_script main/build.rs \
		'assert_eq!(run("git describe --dirty; git status --porcelain; git show -s --format=%s"), "v1\nfirst\n");'
	(cd main && git init -q && git add . && git commit -qm first && git tag -am v1 v1 && git worktree add -q ../other)
	git init -q outer
	git -C outer -c protocol.file.allow=always submodule -q add ../main inner
	snapshot >"$TMPDIR.before"
	for folder in main other outer/inner; do cratetime -C $folder record -u -- -q; done
	snapshot | diff "$TMPDIR.before" -
}

@test "a file that is saved during the recording changes nothing in it" {
	library 'pub fn built() {}'
	build_script build.rs "run(\"echo 'pub fn never_built() {}' >'$PWD/src/lib.rs'\");"
	cratetime record -- -q
	grep -q never_built src/lib.rs
	grep -q app::built $latest/symbols.tsv
	run -1 grep -r never_built $latest
}

@test "cargo's messages name the user's own paths, on both streams" {
	package app app '[workspace]' '[dependencies]' 'dep.path = "../dep"'
	put app/src/lib.rs ''
	package dep dep
	put dep/src/lib.rs 'pub fn f() -> u8 { "" }'
	run -1 cratetime -C app record
	[[ $output == *"Compiling dep v0.1.0 ($(pwd -P)/dep)"*"--> $(pwd -P)/dep/src/lib.rs:1"* ]]
	[ "$(grep -c 'mismatched types' <<<"$output")" = 1 ]
	put dep/src/lib.rs ''
	run -0 cratetime -C app record -u -- build --message-format json
	[[ $output == *"\"$(pwd -P)/app/target/debug/libapp.rlib\""* && $output != *"$TMPDIR"* ]]
}

@test "the folder serves a second build, which compiles only what changed in the copy" {
	package . app '[workspace]' '[dependencies]' 'dep.path = "dep"'
	package dep dep
	for file in {.,dep}/src/lib.rs; do put "$file" ''; done
	root=$(workspace-copy -w work)
	rustc-wrap -w work -- -q
	echo 'pub fn f() {}' >>"$root/src/lib.rs"
	rustc-wrap -w work -- -q
	unitparse work | pick unit | is_table unit app/lib
	[ "$(cat src/lib.rs)" = '' ]
}

@test "a tree that cannot be written is recorded beside -o" {
	package tree app '[workspace]'
	put tree/src/lib.rs ''
	build_script tree/build.rs 'run(": >src/lib.rs");'
	: >tree/target # stands in the way even of a user whom permissions do not
	chmod -R a-w tree
	refuses 1 "cratetime: $(pwd -P)/tree/target: cannot be written; name another folder with -o, or set CARGO_TARGET_DIR" \
		cratetime -C tree record
	cratetime -C tree record -u -o "$PWD/out" -- -q
	chmod -R u+w tree
	[ -s out/units.tsv ] && [ ! -e tree/Cargo.lock ]
}

@test "cargo says where the target folder is, and nothing else of the user's is built in" {
	package app app '[workspace]'
	put app/src/lib.rs ''
	put app/.cargo/config.toml "build.target-dir = '$PWD/out'"
	(($(rust_minor) < 91)) || echo "build.build-dir = '$PWD/out'" >>app/.cargo/config.toml
	cratetime -C app record -u -- -q
	[[ $(cratetime -C app report) == *app/lib* ]]
	[ "$(echo out/* app/*)" = 'out/CACHEDIR.TAG out/cratetime app/Cargo.toml app/src' ]
	[ "$(RUSTC_BOOTSTRAP=1 workspace-copy -t -- -Zunstable-options -C app build --config "build.target-dir='$PWD/b'")" = "$PWD/b" ]
}

@test "an artifact folder is not written, whether an option or a setting names it" {
	library
	export RUSTC_BOOTSTRAP=1
	(($(rust_minor) >= 81)) || skip 'it had another name before cargo 1.81'
	cratetime record -u -- build -q -Zunstable-options --artifact-dir "$PWD/a"
	cratetime record -u -- build -q -Zunstable-options --config "build.artifact-dir='$PWD/b'"
	[ ! -e a ] && [ ! -e b ]
}

@test "a +toolchain and rustup's override for the folder both hold" {
	command -v rustup || skip 'only rustup has them'
	library
	sysroot=$(rustc --print sysroot)
	export RUSTUP_HOME=$PWD/rustup
	unset RUSTUP_TOOLCHAIN
	for name in usual other; do
		script "$name/bin/rustc" "echo $name >'$PWD/used'" "exec '$sysroot/bin/rustc' \"\$@\""
		ln -s "$sysroot/bin/cargo" $name/bin/cargo
		mkdir $name/lib
		rustup toolchain link $name $name
	done
	PATH=$(dirname "$(command -v rustup)"):$PATH
	rustup default usual
	cargo cratetime record -u -- +other build -q
	[ "$(cat used)" = other ]
	rustup override set other
	cratetime record -u -- -q
	[ "$(cat used)" = other ]
}

@test "settings that someone left above TMPDIR are refused, and so is a folder in use" {
	library
	put "$TMPDIR/.cargo/config.toml" ''
	refuses 1 "workspace-copy: $TMPDIR/.cargo/config.toml: this would change a build in the private copy; set TMPDIR to a folder that is not below it" \
		workspace-copy -w work
	refuses 1 'workspace-copy: src: the folder is not empty; a copy needs a new one' workspace-copy -w src
	refuses 2 "workspace-copy: give one of '-w', '-r' and '-t'" workspace-copy
}
