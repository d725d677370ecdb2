#!/usr/bin/env bats
# The whole flow, on the toolchain on PATH and on each whose bin folder is in TOOLCHAINS (a:b:c).
load ../helpers

# flow RECORD_OPTION CARGO_ARG...: records the demo, and checks that each subcommand has its answer.
flow() {
	cratetime record "$1" -o r -- "${@:2}" -j2 2>log
	run -1 grep -Ev 'Compiling|Checking|Profiling|Finished|Recorded' log
	[ "$(pick rustc <r/build.tsv | sed 1d)" = "$(rustc -V | cut -d ' ' -f 2)" ]
	grep -q 'impl Display for LexError	lexer/src/lib.rs' r/symbols.tsv
	[[ $(cratetime report r) == *'Dearest symbols'*'Critical path'* ]]
	[[ $(cratetime report -f html r) == *'"symbols":'* ]]
	[[ $(cratetime report -f trace r) == *'critical path'* ]]
	[[ $(cratetime report -f folded r) == *parse/*';grammar;'* ]]
	[[ $(cratetime advise -j 1 r) == *'Build with -j2'* ]]
	[[ $(cratetime split -j 8 r) == *-j8* ]]
	[[ $(cratetime split -w sift,lexer r) == *lexer::* ]]
	[[ $(cratetime edit value/src/lib.rs r) == *'Units that rebuild: 5'* ]]
	[[ $(cratetime deps r) == 'Dependencies are 0.0% of the work'* ]]
	[[ $(cratetime validate r) == *'worst misses'* ]]
	[[ $(cratetime diff r r) == *'No change'* ]]
	[ "$2" = check ] || [[ $(cratetime generics r) == *'Dearest generics'*engine::run*'symbols that cause them'*sift::answer* ]]
}

on_each_toolchain() {
	cp -R "$ROOT/tests/demo" 'dé mo'
	cd 'dé mo' || return
	rm -rf target
	IFS=: read -ra folders <<<"$(dirname "$(command -v rustc)")${TOOLCHAINS:+:$TOOLCHAINS}"
	for folder in "${folders[@]}"; do
		PATH=$folder:$PATH flow "$@"
		echo "# $("$folder/rustc" -V)" >&3
	done
}

@test "an incremental debug build goes through every subcommand" {
	on_each_toolchain -pvalue build
}

@test "so does a release build, with its IR" {
	on_each_toolchain -i build --release
}

@test "and a check" {
	on_each_toolchain -pvalue check
}
