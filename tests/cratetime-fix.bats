#!/usr/bin/env bats
# cratetime fix. Each saving here is a build script's sleep, so that no answer hangs on the machine's speed.
# shellcheck disable=SC2154,SC2016
load helpers
load workspace

FIXES=target/cratetime/fixes

setup() {
	own_temporary_folder
	mkdir ws
	cd ws || return
}

# app [LINE...]: the one member, with the LINEs as its dependencies. Those live in the folder deps.
app() {
	package . app '[workspace]' 'exclude = ["deps"]' '' '[dependencies]' "$@"
	put src/main.rs 'fn main() {}'
}

# fix_with ROW... -- [OPTION...]: tries a table of remedies, one job at a time.
fix_with() {
	table 'remedy|advice|risk|trial|edit|package|key|value' >../remedies.tsv
	while [ "$1" != -- ]; do table "$1" >>../remedies.tsv && shift; done
	cargo generate-lockfile -q --offline
	commit_all
	run -0 --separate-stderr cratetime fix -r ../remedies.tsv "${@:2}" -- "${SUBCOMMAND:-build}" -j1
}

apply_all() {
	[ -z "$(git status --porcelain)" ]
	eval "${lines[${#lines[@]} - 1]}"
}

dropped() {
	pick advice,why <$FIXES/dropped.tsv | is_table 'advice|why' "$@"
}

# A package that sleeps for a second unless the variable $1 of its build script is $2.
sleeper_unless() {
	put "${3:-.}/build.rs" 'fn main() {' "    if std::env::var(\"$1\").unwrap_or_default() != \"$2\" {" \
		'        std::thread::sleep(std::time::Duration::from_secs(1));' '    }' '}'
}

@test "unaided, it finds an unused dependency, proves it, and prints the line that applies it" {
	slow_package deps/idle idle
	app '# idle is for later.' 'idle = { path = "deps/idle" }'
	cargo generate-lockfile -q --offline
	commit_all
	run -0 --separate-stderr cratetime fix
	pick remedy,risk,patch,basis <$FIXES/fixes.tsv | grep -v ^profile | sed 's/[0-9][0-9]-//' |
		is_table 'remedy|risk|patch|basis' 'edge|safe|unused-by-app.patch|simulated'
	[ "$(pick verdict,basis <$FIXES/together.tsv | sed 1d)" = "$(table 'faster|measured')" ]
	[ "${lines[${#lines[@]} - 1]}" = "  git apply $FIXES/*.patch" ]
	apply_all
	run -1 grep -E 'idle|later|dependencies' Cargo.toml Cargo.lock
	cargo build -q --locked
	[[ -e target/cratetime/latest/symbols.tsv && -z $(ls "$TMPDIR") ]]
}

@test "what tests name moves to them, and what another platform names or a feature needs stays" {
	for name in tested documented windowed; do slow_package deps/$name $name; done
	package deps/base base '[features]' 'strict = []'
	put deps/base/src/lib.rs 'pub const STRICT: bool = cfg!(feature = "strict");'
	package deps/switch switch '[dependencies]' 'base = { path = "../base", features = ["strict"] }'
	put deps/switch/src/lib.rs ''
	app 'base.path = "deps/base"' 'documented.path = "deps/documented"' 'switch.path = "deps/switch"' \
		'tested = { path = "deps/tested" } ' 'windowed.path = "deps/windowed"'
	put src/main.rs '/// As in `documented::answer()`.' 'fn main() { assert!(base::STRICT); }' \
		'#[cfg(windows)]' 'use windowed::answer;' '#[cfg(test)]' 'mod tests { pub use tested::answer; }'
	fix_with 'edge|a|safe|unused|remove|app|'{tested,documented,windowed,switch}'|' --
	dropped 'Remove windowed from app|src/main.rs names it, perhaps under another cfg' \
		'Remove switch from app|it would change the features of what stays, and so perhaps the program'
	apply_all
	sed -n '/^.dependencies/,$p' Cargo.toml | diff - <(printf '%s\n' '[dependencies]' 'base.path = "deps/base"' \
		'switch.path = "deps/switch"' 'windowed.path = "deps/windowed"' '' '[dev-dependencies]' \
		'tested = { path = "deps/tested" }' 'documented.path = "deps/documented"')
	cargo run -q --locked
}

@test "an inherited dependency leaves the workspace's table with its last user, from any folder" {
	slow_package deps/idle idle
	put Cargo.toml '[workspace]' 'members = ["app"]' 'exclude = ["deps"]' 'resolver = "2"' '' \
		'[workspace.dependencies]' 'idle = { path = "deps/idle" }' 'other = "1"'
	package app app "[target.'cfg(unix)'.dependencies]" 'idle.workspace = true'
	put app/src/main.rs 'fn main() {}'
	git init -q && echo target >.gitignore && commit_all && cd app
	table 'remedy|risk|edit|package|key' 'edge|safe|remove|app|idle' >../../remedies.tsv
	run -0 --separate-stderr cratetime fix -r ../../remedies.tsv
	[[ ${lines[${#lines[@]} - 1]} = "  git -C $(dirname "$(pwd -P)") apply /"* ]]
	apply_all
	[ "$(git status --porcelain)" = "$(printf ' M %s\n' Cargo.toml app/Cargo.toml)" ]
	[ "$(tail -n 2 ../Cargo.toml)" = $'[workspace.dependencies]\nother = "1"' ]
	[ "$(tail -n 1 Cargo.toml)" = 'edition = "2021"' ]
}

@test "less debug information comes with a profile that restores it" {
	app
	sleeper_unless DEBUG false
	fix_with 'profile|Less|safe||'{'set||profile.dev.debug|FALSE','restore||profile.dev.debug|true'} --
	[ "$(head -n 1 $FIXES/01-profile.patch)" = Less ]
	apply_all
	cargo build -v --profile debugging 2>&1 | grep 'crate-name app .*debuginfo=2' >/dev/null
	cargo build -v 2>&1 | grep 'crate-name app ' | grep -v debuginfo=2 >/dev/null
}

@test "features go for review with what they gate, and those that the code needs stay" {
	slow_package deps/heavy heavy
	package deps/kit kit '[dependencies]' 'heavy = { path = "../heavy", optional = true }' '[features]' \
		'default = ["std", "named", "implied", "fast"]' 'std = []' 'named = []' 'implied = []' \
		'# Looks things up in a table.' 'fast = ["dep:heavy"]'
	put deps/kit/src/lib.rs 'pub struct Kit;' '#[cfg(feature = "named")]' 'pub fn open() {}' \
		'#[cfg(feature = "implied")]' 'impl Default for Kit { fn default() -> Kit { Kit } }' \
		'#[cfg(feature = "fast")]' 'pub use heavy::answer;'
	app 'kit = { path = "deps/kit" }'
	put src/main.rs 'fn main() { kit::open(); let _: kit::Kit = Default::default(); }'
	fix_with 'feature|Trim kit||features|feature-off||kit|'{named,implied,fast} --
	pick advice,why <$FIXES/dropped.tsv | sed 's/compile: .*/compile/' | is_table 'advice|why' \
		'Turn off kit/named|it gates open, which the code names' 'Turn off kit/implied|it does not compile'
	tr -s ' \n' ' ' <$FIXES/review/01-feature.patch | grep -F -- '- kit/fast goes, and with it answer. Its author says: Looks things up in a table. - No longer built: heavy@0.1.0. - No longer on: kit/fast. ---'
	apply_all
	grep -xF 'kit = { path = "deps/kit", default-features = false, features = ["std", "named", "implied"] }' Cargo.toml
	cargo build -q --locked
}

@test "with -t, a patch that changes what the tests give is dropped" {
	package deps/kit kit '[features]' 'default = ["exact"]' 'exact = []'
	put deps/kit/src/lib.rs 'pub const EXACT: bool = cfg!(feature = "exact");'
	app 'kit.path = "deps/kit"'
	put src/main.rs 'fn main() {}' '#[test] fn exact() { assert!(kit::EXACT); }' '#[test] fn fails() { panic!(); }'
	fix_with 'feature|a||features|feature-off||kit|exact' -- -t
	diff - <(echo "$output") <<-EOF
		No patch pays. These were considered:
		  Turn off kit/exact: of the tests, 0 pass and 2 fail, where 1 pass and 1 fail without it.
	EOF
}

@test "a target that failed before does not count against a patch" {
	slow_package deps/idle idle
	app 'idle.path = "deps/idle"'
	put examples/broken.rs 'fn main() { nothing }'
	fix_with 'edge|a|safe||remove|app|idle|' --
	[ -e $FIXES/01-edge.patch ]
}

@test "test files become one program with the same tests, but for those that need their own" {
	package deps/nap nap '[lib]' 'proc-macro = true'
	put deps/nap/src/lib.rs '#[proc_macro] pub fn nap(_: proc_macro::TokenStream) -> proc_macro::TokenStream {' \
		'    std::thread::sleep(std::time::Duration::from_millis(300)); Default::default() }'
	app 'nap.path = "deps/nap"'
	put tests/common/mod.rs 'nap::nap!();' 'macro_rules! yes { () => { true } }'
	for name in one two-parts match 4th; do put tests/$name.rs '#[macro_use]' 'mod common;' '#[test] fn works() { assert!(yes!()); }'; done
	put tests/alone.rs '#[test] fn works() { std::env::set_var("A", "b"); }'
	SUBCOMMAND='test' fix_with 'tests|a|||merge-tests|app||' --
	apply_all
	cargo test --locked 2>/dev/null | grep '^test .* ok$' | sort | diff - <(printf 'test %sworks ... ok\n' \
		_4th:: one:: r#match:: two_parts:: '')
}

# registry NAME VERSION [LINE...]: one more slow package in a folder that stands in for the registry.
registry() {
	slow_package "../registry/$1-$2" "$1@$2" "${@:3}"
	echo '{"files":{}}' >"../registry/$1-$2/.cargo-checksum.json"
	put .cargo/config.toml '[source.crates-io]' 'replace-with = "local"' '[source.local]' 'directory = "../registry"'
}

@test "two versions are united by a requirement and an update, which changes nothing else" {
	registry kit 0.1.0
	registry kit 0.2.5
	registry asker 1.0.0 '[dependencies]' 'kit = "0.1"'
	registry modern 1.0.0 '[dependencies]' 'kit = "0.2"'
	rm ../registry/{asker,modern}-*/build.rs
	app 'asker = "1"' 'kit = "0.1" # ours' 'modern = "1"'
	put src/main.rs 'use {asker as _, kit as _, modern as _};' 'fn main() {}'
	cargo generate-lockfile -q --offline
	sed -i.old 's/^version = 4$/version = 3/' Cargo.lock && rm Cargo.lock.old
	registry asker 1.1.0 '[dependencies]' 'kit = "0.2"'
	registry modern 1.1.0 '[dependencies]' 'kit = "0.2"'
	rm ../registry/{asker,modern}-1.1.0/build.rs
	commit_all
	run -0 --separate-stderr cratetime fix -- build -j1
	apply_all
	grep -xF 'kit = "0.2" # ours' Cargo.toml
	[ "$(sed -n 's/^version = //p' Cargo.lock | xargs)" = '3 0.1.0 1.1.0 0.2.5 1.0.0' ]
}

@test "a crate that is built twice is built once when both sides have its features" {
	registry kit 1.0.0 '[features]' 'extra = []'
	app 'kit = { version = "1", features = ["extra"] }' '' '[build-dependencies]' 'kit = "1"' '' '[profile.dev]' 'debug = false'
	put src/main.rs 'use kit as _;' 'fn main() {}'
	put build.rs 'use kit as _;' 'fn main() {}'
	cargo generate-lockfile -q --offline
	commit_all
	run -0 --separate-stderr cratetime fix -- build -j1
	apply_all
	[ "$(grep -cxF 'kit = { version = "1", features = ["extra"] }' Cargo.toml)" = 2 ]
}

@test "a registry that cannot be reached gets a line, and the rest goes on" {
	registry kit 1.0.0
	slow_package deps/idle idle
	app 'idle.path = "deps/idle"' 'kit = "1"'
	script ../cargo 'case "$*" in *update*--package*) echo "error: failed to download from the registry" >&2; exit 101;; esac' 'exec cargo "$@"'
	CARGO=$PWD/../cargo fix_with 'duplicate|Newer|||update||kit|1.0.0' 'edge|Idle|||remove|app|idle|' --
	dropped 'Newer|cargo cannot update the lock file: failed to download from the registry'
	[ -e $FIXES/review/01-edge.patch ]
}

@test "a flag joins those that the workspace has" {
	app
	put .cargo/config.toml '[build]' 'rustflags = ["--cfg", "ours"]'
	sleeper_unless CARGO_ENCODED_RUSTFLAGS '--cfg\x1fours\x1f-Coverflow-checks'
	fix_with 'linker|a|||flag||cfg(unix)|Coverflow-checks' --
	apply_all
	diff .cargo/config.toml <(printf '%s\n' '[build]' 'rustflags = ["--cfg", "ours", "-Coverflow-checks"]')
}

@test "when it is told to end, it keeps what it has proved and leaves nothing behind" {
	slow_package deps/idle idle
	app 'idle.path = "deps/idle"'
	put build.rs 'fn main() { if std::env::var("OPT_LEVEL").unwrap() == "1" {' \
		"    std::fs::write(\"$BATS_TEST_TMPDIR/stuck\", std::process::id().to_string()).unwrap();" \
		'    std::thread::sleep(std::time::Duration::from_secs(60)); } }'
	table 'remedy|risk|edit|package|key|value' 'edge|safe|remove|app|idle|' 'profile||set||profile.dev.opt-level|1' >../remedies.tsv
	cratetime fix -r ../remedies.tsv >../output 2>/dev/null &
	eventually test -s ../stuck
	kill $!
	wait $! || [ $? = 143 ]
	grep -qxF "  git apply $FIXES/*.patch" ../output
	dropped 'profile|its turn did not come'
	eventually has_ended "$(cat ../stuck)"
	[ "$(ls -A "$TMPDIR")$(ls -A target/cratetime)" = fixes ]
}

@test "-b ends even the recording" {
	app
	put build.rs 'fn main() { std::thread::sleep(std::time::Duration::from_secs(60)); }'
	run -0 --separate-stderr cratetime fix -b 1
	[[ $output = 'No patch was proved before the run ended.' && $stderr = *'Stopped after 1 s, as -b asks'* ]]
}

@test "a bad table or folder is refused before any build" {
	app
	table 'remedy|edit|key' 'a|delete|x' >bad.tsv
	run -1 --separate-stderr cratetime fix -r bad.tsv
	[[ $stderr = "cratetime: bad.tsv:2: edit 'delete' "* ]]
	refuses 1 "cratetime: $(pwd -P)/src: holds other files than the patches of cratetime fix; name a new or empty folder with -o" \
		cratetime fix -o src
}
