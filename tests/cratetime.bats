#!/usr/bin/env bats
# shellcheck disable=SC2016
load helpers
load workspace

# A copy of the programs in a folder with a space, with a subcommand that shows how it was called.
install_with_echo() {
	cp -R "$(dirname "$(command -v cratetime)")" 'my bin'
	script 'my bin/cratetime-echo' 'echo "${PWD##*/}" "$#" "$@"'
}

@test "a subcommand is the script beside it, also through links" {
	install_with_echo
	mkdir a b
	ln -s '../my bin/cratetime' a/first
	ln -s "$PWD/a/first" b/second
	[ "$(b/second -C a echo -C 'x y' --)" = 'a 3 -C x y --' ]
}

@test "cargo runs it as a subcommand of its own" {
	install_with_echo
	mkdir a
	ln -s '../my bin/cargo-cratetime' a/cargo-cratetime
	[ "$(PATH=$PWD/a:$PATH cargo cratetime -C a echo hi)" = 'a 1 hi' ]
}

@test "without a subcommand it records, then reports" {
	install_with_echo
	cp 'my bin/cratetime-echo' 'my bin/cratetime-report'
	mkdir app
	(cd app && library)
	[ "$('my bin/cratetime' -C app -- check)" = 'app 1 target/cratetime/latest' ]
	pick unit <app/target/cratetime/latest/units.tsv | is_table unit app/check
}

@test "it gives its help and version" {
	[[ $(cratetime --version) == 'cratetime '[0-9]*.*.* ]]
	[ "$(cratetime help record)" = "$(cratetime record --help)" ]
	[[ $(cratetime --help) == 'usage: cratetime [-C WORKSPACE]'* ]]
}

@test "a mistake gets its remedy" {
	refuses 2 "cratetime: unknown subcommand 'reprot'; --help lists them" cratetime reprot
	refuses 2 "cratetime: 'check' is cargo's; to record it, run 'cratetime -- check'" cratetime check
	refuses 1 'cratetime: absent: no such folder' cratetime -C absent
	run -1 cratetime
	[ "${lines[-1]}" = 'cratetime: not in a cargo workspace; change to one, or name it with -C' ]
}
