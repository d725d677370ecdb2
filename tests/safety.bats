#!/usr/bin/env bats
# Nothing is lost, leaked or taken for whole when it is not.
# shellcheck disable=SC2154 # run sets stderr
load helpers
load workspace

# The recording r, of a workspace in a home, with a dependency outside both and hostile names.
setup_file() {
	cd "$BATS_FILE_TMPDIR" || return
	export RUSTUP_HOME=${RUSTUP_HOME:-$HOME/.rustup} CARGO_HOME=${CARGO_HOME:-$HOME/.cargo}
	package far-away/deep/dep dep
	put far-away/deep/dep/src/lib.rs 'pub fn call(f: impl Fn()) { f() }' 'pub fn go() { call(|| ()) }'
	package my-home/app app '[workspace]' '[lib]' 'path = "=1+1.rs"' '[dependencies]' "dep.path = \"$PWD/far-away/deep/dep\""
	put my-home/app/=1+1.rs $'#[path = "a\xc2\x9b31m.rs"] pub mod m;' '#[export_name = env!("TOKEN")] pub fn exported() {}' \
		'pub struct Sum; pub fn run() { dep::call(|| dep::go()) }'
	put $'my-home/app/a\xc2\x9b31m.rs' 'pub fn inner() { println!("{:?}", vec![1u8]) }'
	HOME=$PWD/my-home TOKEN=secret_of_the_build cratetime -C my-home/app record -p dep -o "$PWD/my-home/r" \
		-- build --target-dir "$PWD/my-home/out" 2>log
}

setup() {
	set -o pipefail
	cd "$BATS_TEST_TMPDIR" || return
	cp -R "$BATS_FILE_TMPDIR/my-home/r" r
}

descendants() {
	echo "$1"
	for child in $(pgrep -P "$1"); do descendants "$child"; done
}

remedy="; run 'cratetime record', or to go on with edits of your own, delete contents.tsv"

@test "no recording, page or trace holds a home, an outside folder or a variable's value" {
	for format in html trace folded; do cratetime report -f $format "$BATS_FILE_TMPDIR/my-home/r" >r/$format; done
	grep -q 'dep::call' r/mono.tsv
	run -1 grep -rl 'my-home\|far-away\|secret_of_the_build' r
}

@test "no cell opens as a formula, and no control character reaches the terminal" {
	grep -q '1+1.rs' r/symbols.tsv
	run -1 grep -E $'(^|\t)[=@]' r/*.tsv
	cratetime report r >text
	grep -q '31m.rs' text
	run -1 grep $'\xc2\x9b' text
}

@test "a row called Sum is data, unless it sums the rows above" {
	table 'name|self_ms' 'Add|2' 'Mul|3' 'Sum|4' | tsv-sum self_ms | is_table self_ms 9.000000
	table 'name|self_ms' 'Add|2' 'Mul|3' 'Sum|5' >totals.tsv
	run -1 --separate-stderr tsv-sum self_ms totals.tsv
	[[ $stderr = 'tsv-sum: totals.tsv:4: '* ]]
}

@test "a table that was cut short is refused by name" {
	rows=$(($(wc -l <r/symbols.tsv) - 1))
	sed 3q "$BATS_FILE_TMPDIR/my-home/r/symbols.tsv" >r/symbols.tsv
	for subcommand in report advise split generics validate; do
		run -1 --separate-stderr cratetime $subcommand r
		[[ -z $output && $stderr = *": r/symbols.tsv: it has 2 rows, and was recorded with $rows$remedy" ]]
	done
}

@test "times that do not add up are refused, until the edit is owned" {
	awk -F '\t' -v OFS='\t' 'NR > 1 { $6 *= 3 } 1' "$BATS_FILE_TMPDIR/my-home/r/symbols.tsv" >r/symbols.tsv
	run -1 --separate-stderr cratetime report r
	[[ $stderr = *': r/symbols.tsv: the rows of '*' add up to '*"$remedy" ]]
	rm r/contents.tsv
	cratetime report r | grep 'Dearest symbols'
}

@test "a recording that went through a spreadsheet is still whole" {
	cratetime generics r >before
	for name in r/*.tsv; do sed 's/$/\r/' "$name" >saved && mv saved "$name"; done
	cratetime generics r | diff before -
}

@test "no -o replaces a user's files, and each replaces its own" {
	put notes/total.tsv mine
	for command in crate-split generic-rank 'cratetime split' 'cratetime advise'; do
		# shellcheck disable=SC2086
		run -1 --separate-stderr $command -o notes r
		[[ $stderr = *'/notes: holds other files than '*'; name a new or empty folder with -o' ]]
		$command -o "$command" r >/dev/null
		put "$command/mine.txt" mine
		$command -o "$command" r >/dev/null
		cat notes/* "$command/mine.txt" | is_table mine mine
	done
}

@test "a closed pipe is silent" {
	mkfifo pipe
	for subcommand in report advise split generics edit validate 'diff r'; do
		: <pipe &
		# shellcheck disable=SC2086
		{ wait $! && cratetime $subcommand r 2>errors || :; } >pipe
		# shellcheck disable=SC2086
		cratetime $subcommand r 2>&1 >/dev/null | diff - errors
	done
}

@test "a TMPDIR that cannot be written is named" {
	for subcommand in report advise split 'diff r'; do
		# shellcheck disable=SC2086
		TMPDIR=$PWD/none refuses 1 "cratetime: $PWD/none: cannot be written; set TMPDIR to a folder with room" \
			cratetime $subcommand r
	done
}

@test "the report and the advice have one time on unlimited cores" {
	unlimited=$(critpath -s r | tsv-show -f '{wall_ms}')
	cratetime report r | grep -F " to $unlimited."
	remedy-find -k cores r | grep -F "$unlimited with no limit on cores"
}

@test "a pause is noticed, and is not taken for the build's time" {
	library
	put build.rs 'fn main() { std::fs::write(env!("BEGAN"), "").unwrap();' \
		'std::thread::sleep(std::time::Duration::from_millis(500)) }'
	BEGAN=$PWD/began cratetime record -u -o paused 2>log 3>&- &
	recorder=$!
	eventually test -e began
	mapfile -t group < <(descendants $recorder)
	kill -STOP "${group[@]}"
	sleep 4
	kill -CONT "${group[@]}"
	wait $recorder
	holds "$(pick paused_ms <paused/build.tsv | sed 1d) > 3000"
}

@test "a recording is made with every stream closed" {
	library
	cratetime record -u -o closed <&- >&- 2>&-
	pick unit <closed/units.tsv | is_table unit app/lib
}
