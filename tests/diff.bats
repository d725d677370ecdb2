#!/usr/bin/env bats
# shellcheck disable=SC2154 # run sets stderr
load helpers

# record DIR [NAME=VALUE...]: ten libraries, of which app has 40 functions and some impls.
#   speed, seed: the machine's slowness, and the seed of a jitter of 2%
#   slow: ms more in each task of app::f7;  stall: the same in one task, and in the profile alone
#   extra: ms more work in dep3;  wait: ms that it only waits;  version: that of dep1
#   shifted: a new impl comes first;  rustc, wall: for build.tsv
record() {
	local settings=()
	for setting in "${@:2}"; do settings+=(-v "$setting"); done
	mkdir -p "$1"
	awk -v DIR="$1" -v speed=1 -v seed=1 -v version=1.0.0 -v rustc=1.95.0 "${settings[@]}" \
		-f "$FIXTURES/changed-recording.awk"
}

# Prints what is not the same, without the times.
findings() {
	cratetime diff -f tsv "$@" | tsv-pick -w verdict!=same -c level,unit,name,verdict
}

finds() {
	is_table 'level|unit|name|verdict' "$@"
}

@test "jitter is no change" {
	record old
	for seed in 2 3 4 5 6; do
		record new seed=$seed
		findings old new | finds
	done
	run -0 cratetime diff -t 0 old new
	[[ ${lines[0]} = 'Wall time: '*'No change beyond the noise'* ]]
}

@test "a uniformly slower machine is no change, unless -a or another compiler says that it is" {
	record old
	record new seed=2 speed=1.4
	findings -t 0 old new | finds
	cratetime diff old new | grep -E 'Most work took 1.(39|4|41) times as long'
	run -3 cratetime diff -a -t 30% old new
	record new seed=2 speed=1.4 rustc=1.96.0
	run -3 cratetime diff -t 30% old new
	[[ $output = *'The builds differ: rustc 1.95.0 to 1.96.0.'* ]]
}

@test "a machine explains only so much: past that, the builds cannot be compared" {
	record old
	record new seed=2 speed=3
	run -4 --separate-stderr cratetime diff -t 5% old new
	[[ ${lines[0]} = 'Wall time: '*'These cannot be compared.' && $stderr = 'cratetime: cannot compare: '* ]]
}

@test "units whose sources changed, or are not known, say nothing of the machine" {
	record old
	record new seed=2 speed=1.4
	for side in old new; do
		tsv-pick -c unit,file=unit $side/units.tsv |
			awk -v hash=$side '{ print $0 "\t" (NR == 1 ? "hash" : hash) }' >$side/sources.tsv
	done
	run -3 cratetime diff -t 5% old new
	for side in old new; do
		rm $side/sources.tsv
		cut -f 1-6 $side/units.tsv >units.tsv
		mv units.tsv $side
	done
	run -3 cratetime diff -t 5% old new
}

@test "a build that took less time is never just called slower" {
	record old speed=1.4
	record new seed=2 extra=2000
	cratetime diff -f tsv old new | tsv-pick -w level=work -c verdict,summary | sed 1d |
		grep -x 'slower.At equal speed of the machine, .* slower.*'
}

@test "in a build of one unit, the symbols show the machine's speed" {
	record old
	record same seed=2 speed=1.4
	record slow seed=2 speed=1.4 slow=400
	for folder in old same slow; do
		tsv-pick -w unit=app/lib $folder/units.tsv >units.tsv
		mv units.tsv $folder
	done
	findings old same | finds
	findings old slow | finds 'work|||slower' 'unit|app/lib||slower' 'symbol|app/lib|app::f7|slower'
}

@test "a slow function comes first, on any machine" {
	record old
	for speed in 1 0.7 1.4; do
		record new seed=2 speed=$speed slow=400
		findings old new | tsv-pick -w level!=wall |
			finds 'work|||slower' 'unit|app/lib||slower' 'symbol|app/lib|app::f7|slower'
	done
	change=$(cratetime diff -f tsv old new | tsv-pick -w level=symbol -n 1 -c change_ms | sed 1d)
	holds "$change > 1150 && $change < 1250"
}

@test "a function is found where its unit's change is lost in the noise" {
	record old
	record new seed=2 slow=50
	findings old new | finds 'work|||slower' 'symbol|app/lib|app::f7|slower'
}

@test "one stall is left unsure, and a second recording dismisses it" {
	record old
	record new/1 seed=2 stall=300
	findings -t 0 old new/1 | finds 'symbol|app/lib|app::f7|unsure'
	record new/2 seed=3
	findings old new | finds
}

@test "a unit that only waited is unsure until it does so again" {
	record old
	record new1 seed=2 wait=2000 wall=2000
	record new2 seed=3 wait=2000 wall=2000
	findings -t 0 old new1 | finds 'unit|dep3/lib||unsure'
	findings old -- new1 new2 | finds 'wall|||slower' 'work|||slower' 'unit|dep3/lib||slower'
}

@test "renumbered impls and unnamed consts are no change" {
	record old
	record new seed=2 shifted=1
	findings old new | finds 'symbol|app/lib|app: impl Clone for Config|added'
}

@test "a new version is the same unit, whatever that does to its name" {
	record old
	record new seed=2 version=2.0.0
	cratetime diff -f tsv old new | tsv-pick -w note!= -c unit,verdict,note |
		is_table 'unit|verdict|note' 'dep1/lib|same|version 1.0.0 to 2.0.0'
	awk -F '\t' -v OFS='\t' '$1 == "dep1/lib" { $1 = "dep1@2.0.0/lib"; print
		$1 = "dep1@1.0.1/lib"; $2 = "1.0.1" } 1' new/units.tsv >units.tsv
	mv units.tsv new
	findings old new | tsv-pick -w level=unit | finds 'unit|dep1@2.0.0/lib||added'
}

@test "-t exits with 3 over the limit, after the whole report" {
	record old
	record new seed=2 extra=3000
	run -0 cratetime diff old new
	for limit in 4s 3500ms 20%; do run -0 cratetime diff -t $limit old new; done
	for limit in 2.5s 2500ms 5% 0; do
		run -3 --separate-stderr cratetime diff -t $limit old new
		[[ $output = *dep3/lib* && $stderr = "cratetime: the work grew by "*" s, which is over the limit of $limit" ]]
	done
	run -0 cratetime diff -t 0 new old
}

@test "a longer wall time alone is over the limit" {
	record old
	record new seed=2 wall=5000
	run -3 --separate-stderr cratetime diff -t 10% old new
	[[ $stderr = 'cratetime: the wall time grew by '* ]]
}

@test "tables of labels give times and counts" {
	table 'label|count|self_ms' 'typeck|10|100' 'parse|5|50' 'lint|5|40' 'link|2|30' 'gone|2|1' >old
	table 'label|count|self_ms' 'typeck|12|180' 'parse|5|50' 'lint|5|40' 'link|2|30' >new
	cratetime diff -f tsv old <(cat new) | tsv-pick -w verdict!=same -c name,verdict,change_ms,old_count,new_count |
		is_table 'name|verdict|change_ms|old_count|new_count' '|slower|79.000000||' \
			'typeck|slower|80.000000|10|12' 'gone|removed|-1.000000|2|0'
	table 'phase|count|self_ms' 'link|2|30' >other
	refuses 1 'cratetime: other:1: the columns are not those of old; make both with the same -g' \
		cratetime diff old other
}

@test "raw profiles are compared by label" {
	compile_profiled "$FIXTURES/shop.rs" shop default
	cratetime diff -f tsv shop.mm_profdata shop.mm_profdata >changes
	diff <(tsv-pick -w level=group -c label=name,self_ms=new_ms changes | sort) \
		<(mmprof-dump -g label shop.mm_profdata | pick label,self_ms | sort)
	tsv-pick -w verdict!=same -c level changes | is_table level
}

@test "a function planted in a real crate comes first" {
	cp -R "$ROOT/tests/demo" .
	cd demo
	cratetime record -o ../old -- build -p value 2>/dev/null
	{
		echo 'pub fn planted(bytes: &[u8]) -> usize { let mut n = 0;'
		seq 300 | sed 's/.*/n += bytes.iter().map(|b| *b as usize + &).sum::<usize>();/'
		echo 'n }'
	} >>value/src/lib.rs
	cratetime record -o ../new -- build -p value 2>/dev/null
	findings ../old ../new | tsv-pick -w level=symbol -w 'name!=(crate-wide work)' -n 1 |
		finds 'symbol|value/lib|value::planted|added'
}

@test "bad input and misuse are refused" {
	record old
	mkdir empty
	table 'label|self_ms' 'a|1' >labels
	refuses 1 "cratetime: empty: not a whole recording, as it has no build.tsv; run 'cratetime record'" \
		cratetime diff old empty
	refuses 1 "cratetime: none: no such file or folder; 'cratetime record -o DIR' makes a recording" \
		cratetime diff old none
	refuses 1 'cratetime: a recording cannot be compared with a profile or a table; give only one sort' \
		cratetime diff old labels
	for operands in old 'old old old' 'old --' 'old -- old -- old'; do
		# shellcheck disable=SC2086
		refuses 2 "cratetime: give OLD and NEW, or the runs of each with '--' between them" cratetime diff $operands
	done
	refuses 2 "cratetime: option '-t' takes a limit such as 5%, 2s or 500ms, not '5'" cratetime diff -t 5 old old
}
