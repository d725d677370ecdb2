#!/usr/bin/env bats
load helpers
load workspace

# recording JOBS UNIT...: the folder r. A unit is unit|kind|deps|frontend_ms|cost_ms|link_ms|member.
recording() {
	mkdir -p r
	table 'format|jobs|cores' "1|$1|2" >r/build.tsv
	table 'unit|kind|deps|frontend_ms|cost_ms|link_ms|member' "${@:2}" >r/units.tsv
}

# symbols [SYMBOL...]: each is unit|symbol|frontend_ms.
symbols() {
	table 'unit|symbol|frontend_ms|backend_ms' "${@/%/|0}" >r/symbols.tsv
	edges
}

# unused UNIT DEPS: rustc said that UNIT never loads these.
unused() {
	awk -F '\t' -v OFS='\t' -v unit="$1" -v deps="$2" \
		'{ print $0, NR == 1 ? "unused" : $1 == unit ? deps : "" }' r/units.tsv >units.tsv
	mv units.tsv r
}

edges() {
	table 'unit|from|to_unit|to' "$@" >r/edges.tsv
}

tasks() {
	table 'unit|symbol|task|subject|frontend_ms' "$@" >r/tasks.tsv
}

# advice COLUMNS [OPTION...]
advice() {
	cratetime advise -f tsv "${@:2}" r | pick "$1"
}

# Records a copy of one of the planted workspaces into r.
record_planted() {
	cp -R "$FIXTURES/planted/$1" workspace
	cratetime -C workspace record -o "$PWD/r" 2>log
}

# comes_first REMEDY TEXT. With so many jobs, the cores of this machine play no part.
comes_first() {
	advice remedy,advice -j 64 -n 1 | is_table 'remedy|advice' "$1|$2"
}

@test "a planted slow procedural macro comes first" {
	record_planted macro
	comes_first macro 'Speed up the macro schema::checked!, or use it less'
}

@test "a planted slow build script comes first" {
	record_planted build-script
	comes_first build-script 'Speed up the build script of app: check in or cache what it makes'
}

@test "a planted needless dependency comes first" {
	record_planted edge
	comes_first edge 'Remove the unused dependency of printer on parser'
}

@test "a planted exploding generic comes first" {
	record_planted generic
	comes_first generic \
		'Instantiate app::summarize less often: take dyn, or move its body to a function that is not generic'
	advice evidence -j 64 -n 1 | grep -q 'compiled for 60 sets of types.*by calling BTreeMap::insert'
	advice command -j 64 -n 1 | sed 1d | sh | pick generic,instances,calls |
		is_table 'generic|instances|calls' 'app::summarize|60|BTreeMap::insert'
}

@test "a planted slow trait proof comes first, with the trait" {
	record_planted trait
	comes_first item \
		'Shorten the proof of Balanced in app::check_depth (src/main.rs:15): box a layer of the type, or ask for less in the bound'
	advice evidence -j 64 -n 1 | grep -q 'Traits being proved: Balanced '
}

@test "nothing in a healthy workspace's code is blamed" {
	record_planted healthy
	# On a busy machine any link can be slow.
	advice remedy | grep -vx linker | is_table remedy
}

@test "with nothing above the noise, it says so" {
	recording 2 'a/run|run|||200||1' 'a/lib|lib|a/run|500|900||1'
	symbols 'a/lib|a|500'
	[ "$(cratetime advise r)" = 'There is nothing worth doing: no change that was tried would take 250 ms off this build of 1.10 s at -j2.' ]
	advice remedy,advice,saves_ms | is_table 'remedy|advice|saves_ms'
}

@test "savings are of wall time: a script beside a longer crate is worth nothing until -j1" {
	recording 2 'a/run|run|||1020||1' 'b/lib|lib||3000|3000||1'
	advice remedy | is_table remedy
	advice remedy,saves_ms -j 1 | is_table 'remedy|saves_ms' 'build-script|1000.000000' 'cores|1020.000000'
}

@test "savings that overlap are not added up" {
	recording 2 'a/run|run|||5020||1' 'b/lib|lib||3000|3000||1' 'c/run|run|a/run||1020||1'
	advice saves_ms,together_ms | is_table 'saves_ms|together_ms' '3040.000000|3040.000000' '1000.000000|3040.000000'
}

@test "more cores are a footnote, whatever they save" {
	recording 1 'a/run|run|||1020||1' 'b/lib|lib||3000|3000||1'
	advice remedy,together_ms,footnote | is_table 'remedy|together_ms|footnote' 'build-script|1000.000000|0' 'cores||1'
	[ "$(COLUMNS='' cratetime advise -f brief r | grep Footnote)" = 'Footnote: Build with -j2, as the machine has the cores. That saves 1.02 s.' ]
}

@test "the range holds the saving" {
	recording 2 'a/run|run|||1020||1'
	read -r low saves high < <(advice low_ms,saves_ms,high_ms | sed 1d)
	holds "600 <= $low && $low < $saves && $saves == 1000 && $saves < $high && $high <= 1500"
}

@test "a slow link is priced down to what a fast linker takes" {
	recording 2 'a/bin|bin||100|3200|3100|1'
	advice remedy,saves_ms | is_table 'remedy|saves_ms' 'linker|3000.000000'
}

@test "other hardware is advised only for a saving of seconds" {
	recording 2 {a,b,c,d}'/lib|lib||1000|1000||1'
	advice remedy | is_table remedy
	recording 2 {a,b,c,d}'/lib|lib||9000|9000||1'
	advice advice -n 1 | is_table advice 'Build on 4 cores, not 2'
}

@test "a macro is summed over its units, less what is ordinary" {
	recording 2 'a/lib|lib||2000|2000||1' 'b/lib|lib|a/lib|600|600||1'
	tasks 'a/lib|a|macro expansion|m::sql!|1000' 'b/lib|b|macro expansion|m::sql!|500'
	advice remedy,unit,saves_ms | is_table 'remedy|unit|saves_ms' 'macro|a/lib|1390.000000'
}

@test "many slow items make their module the advice, and one alone does not" {
	recording 1 'a/lib|lib||5000|5000||0'
	symbols 'a/lib|a::parse::'{f,g,h}'|1010' 'a/lib|a::db::slow|610' 'a/lib|a::db::fine|10'
	tasks 'a/lib|a::parse::'{f,g,h}'|trait proving|p::Parser|1000' 'a/lib|a::db::slow|type checking||600'
	advice advice,saves_ms | is_table 'advice|saves_ms' \
		'Shorten the proof of p::Parser in the module a::parse: box a layer of the type, or ask for less in the bound; or update or replace a|2970.000000' \
		'Simplify the types in a::db::slow: box a layer as a dyn trait, or name a plain type; or update or replace a|590.000000'
}

two_crates() {
	recording 2 'a/lib|lib||2000|2000||1' 'b/lib|lib|a/lib|1000|1000||1'
	symbols 'a/lib|a::tiny|10' 'a/lib|a::f'{1..40}'|45' 'b/lib|b::g|40'
	edges 'a/lib|a::f'{2..40}'|a/lib|a::f1' 'a/lib|a::f1|a/lib|a::f'{2..40} "$@"
}

@test "an unused dependency is removed, a barely used one copied from, and a used one kept" {
	two_crates
	advice advice | is_table advice
	unused b/lib a/lib
	advice advice,saves_ms | is_table 'advice|saves_ms' 'Remove the unused dependency of b on a|1000.000000'
	two_crates 'b/lib|b::g|a/lib|a::tiny'
	advice advice -n 1 | is_table advice 'Cut the dependency of b on a: copy or move the little that it uses'
	two_crates 'b/lib|b::g|a/lib|a::f1'
	advice advice | is_table advice
}

@test "a dependency that gives macros, or re-exports what is used, is not called unused" {
	recording 2 'm/proc-macro|proc-macro||900|900||0' 'core/lib|lib||900|900||0' \
		'facade/lib|lib|core/lib|900|900||0' 'b/lib|lib|facade/lib,m/proc-macro|1000|1000||1'
	symbols 'b/lib|b::g|40'
	edges 'b/lib|b::g|core/lib|core::f'
	tasks 'b/lib|b|macro expansion|m::derive|1'
	advice remedy | is_table remedy
}

@test "what only an unused dependency needs is no longer built" {
	recording 1 'x/lib|lib||700|700||0' 'y/lib|lib|x/lib|300|300||0' 'b/lib|lib|y/lib|100|100||1'
	symbols 'b/lib|b::g|40'
	unused b/lib y/lib
	advice remedy,saves_ms | is_table 'remedy|saves_ms' 'edge|1000.000000'
	recording 1 'x/lib|lib||700|700||0' 'y/lib|lib|x/lib|300|300||0' 'b/lib|lib|x/lib,y/lib|100|100||1'
	unused b/lib x/lib,y/lib
	advice remedy,saves_ms | is_table 'remedy|saves_ms' 'edge|1000.000000'
}

@test "a module's row is no item, however dear" {
	recording 1 'a/lib|lib||5000|5000||1'
	table 'unit|symbol|symbol_kind|frontend_ms|backend_ms' 'a/lib|a::db|module|3000|0' \
		'a/lib|a::db::open|function|10|0' >r/symbols.tsv
	tasks 'a/lib|a::db|linting||3000'
	advice advice | is_table advice
}

@test "a recording of the first release is advised on" {
	needs_samples
	cp -R "$SAMPLES/recording-1" r
	cratetime advise r | grep -q 'this build'
	remedy-find -k cores r | remedy-price -a r | pick remedy,basis | is_table 'remedy|basis' 'cores|simulated'
}

@test "the linker that ran is not advised if it is a fast one" {
	recording 2
	for linker in 'cc|1' 'ld.lld|0' 'mold|0'; do
		table 'unit|kind|deps|frontend_ms|cost_ms|link_ms|linker' "a/bin|bin||100|3200|3100|${linker%|*}" >r/units.tsv
		[ "$(advice remedy | sed 1d | wc -l)" -eq "${linker#*|}" ]
	done
}

@test "a timings report is refused, with what it lacks" {
	awk -f "$ROOT/tests/bench/timings.awk" 5 >t.html
	refuses 1 "cratetime: t.html: a timings report lacks the dependencies between units, which advice needs; run 'cratetime record'" \
		cratetime advise t.html
}

@test "a crate of two independent halves is split, as cratetime split plans it" {
	recording 2 'a/lib|lib||4020|4020||1'
	symbols 'a/lib|a|20' 'a/lib|a::'{left,right}'::f'{1..50}'|40'
	edges 'a/lib|a::left::f'{2..50}'|a/lib|a::left::f1' 'a/lib|a::right::f'{2..50}'|a/lib|a::right::f1'
	advice remedy,saves_ms -o plan >advice.tsv
	is_table <advice.tsv 'remedy|saves_ms' "split|$(pick saves_ms <plan/total.tsv | sed 1d)"
	crate-split -o other r >/dev/null
	cmp plan/parts.tsv other/parts.tsv
}

@test "each advice's command runs, whatever the folder is called" {
	recording 1 'a/run|run|||2020||1' 'b/bin|bin||3000|5000|2000|1'
	symbols 'b/bin|b::f|1010'
	tasks 'b/bin|b|macro expansion|m::sql!|1000' 'b/bin|b::f|type checking||1000'
	mv r "it's here"
	cratetime advise -f tsv "it's here" | pick command | sed 1d >commands
	[ "$(wc -l <commands)" -eq 5 ]
	sh -e commands >/dev/null
}

@test "bad options and tables are refused" {
	recording 2 'a/lib|lib||1|1||1'
	refuses 2 "cratetime: option '-j' takes a number of jobs, not '0'" cratetime advise -j 0 r
	refuses 2 "cratetime: option '-f' takes text, brief or tsv, not 'xml'" cratetime advise -f xml r
	tasks 'other/lib|o|linting||1'
	refuses 1 "remedy-find: r/tasks.tsv:2: unit 'other/lib' is not among the units; add a row for it there" \
		cratetime advise r
}
