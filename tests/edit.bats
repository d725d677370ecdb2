#!/usr/bin/env bats
load helpers

setup_file() {
	cp -R "$ROOT/tests/demo" "$BATS_FILE_TMPDIR/demo"
	cd "$BATS_FILE_TMPDIR/demo" || return
	unset CARGO_TARGET_DIR
	cratetime record 2>/dev/null
	cargo build -q
}

setup() {
	set -o pipefail
	cd "$BATS_FILE_TMPDIR/demo" || return
}

@test "the packages that rebuild are those that cargo compiles after the edit" {
	for file in engine/src/eval.rs lexer/keywords.txt derive/src/lib.rs app/src/main.rs; do
		touch "$file"
		diff <(cargo build --color never 2>&1 | awk '$1 == "Compiling" { print $2 }' | sort) \
			<(cratetime edit -f tsv "$file" | sed '1d; s|/.*||' | sort -u)
	done
}

@test "a file can be named from any folder, or in full" {
	cratetime edit -f tsv engine/src/eval.rs >"$BATS_TEST_TMPDIR/expected"
	cratetime edit -f tsv "$PWD/engine/src/eval.rs" | diff "$BATS_TEST_TMPDIR/expected" -
	cd app
	cratetime edit -f tsv ../engine/src/eval.rs | diff "$BATS_TEST_TMPDIR/expected" -
	cd "$BATS_TEST_TMPDIR"
	cratetime edit -f tsv engine/src/eval.rs "$BATS_FILE_TMPDIR/demo/target/cratetime/latest" | diff expected -
}

@test "a file that does not exist is an error, though another has its ending" {
	run -1 --separate-stderr cratetime edit other/engine/src/eval.rs
	# shellcheck disable=SC2154
	[[ -z $output && $stderr == 'rebuild: other/engine/src/eval.rs: '* ]]
}

@test "the text gives the wait and the units" {
	run -0 cratetime edit -j 3 engine/src/eval.rs
	[[ $output == *engine/src/eval.rs*'at most'*-j3*engine/lib*file*sift/bin*dependency* ]]
}

@test "without a file the crates are ranked, and the final binary rebuilds only itself" {
	cratetime edit -f tsv | tail -n 1 | cut -f 1,2 | is_table 'sift/bin|1'
	diff <(cratetime edit) <(cratetime edit -a target/cratetime/latest)
}

@test "a file that the build does not read, and misuse, are refused" {
	run -1 --separate-stderr cratetime edit app/tests/queries.rs
	# shellcheck disable=SC2154
	[[ -z $output && $stderr == *"no unit of this build reads 'app/tests/queries.rs'"* ]]
	refuses 2 "cratetime: option '-j' takes a number of jobs, not '0'" cratetime edit -j 0
}
