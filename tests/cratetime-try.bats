#!/usr/bin/env bats
# cratetime try, on a workspace whose build is one second of sleep.
# shellcheck disable=SC2154
load helpers
load workspace

setup() {
	own_temporary_folder
	slow_package . app '[workspace]'
	cargo generate-lockfile -q
	commit_all slow
}

@test "a patch and a revision are measured, and the user's tree is as it was" {
	sed -i.old 's/from_secs(1)/from_secs(0)/' build.rs && rm build.rs.old
	git diff >../quick.patch
	commit_all quick
	git tag quick
	git checkout -q HEAD~1
	cp .git/index ../index
	cratetime try -f tsv -n 3 ../quick.patch quick >../tried.tsv
	pick change,workload,verdict <../tried.tsv | is_table 'change|workload|verdict' \
		'../quick.patch|clean|faster' 'quick|clean|faster'
	read -r saves low high < <(pick saves_ms,low_ms,high_ms <../tried.tsv | sed -n 2p)
	holds "$low < $saves && $saves < $high && $low < 1100 && 900 < $high"
	cmp .git/index ../index
	[ -z "$(git status --porcelain)$(ls "$TMPDIR")$(ls -A target/cratetime)" ]
}

@test "a setting that changes no unit takes no runs, and a change for the worse is called so" {
	sed 's/from_secs(1)/from_secs(2)/' build.rs >slower.rs
	diff -u --label a/build.rs --label b/build.rs build.rs slower.rs >../slower.patch || rm slower.rs
	cratetime try -f tsv profile.release.lto=true ../slower.patch >../tried.tsv
	pick verdict <../tried.tsv | is_table verdict 'no unit changes' slower
	[ "$(pick saves_ms,runs <../tried.tsv | sed -n 2p)" = "$(table '0.000000|0')" ]
}

@test "a change that cannot be built gets a line, and the others go on" {
	put ../stale.patch '--- a/src/lib.rs' '+++ b/src/lib.rs' '@@ -1 +1 @@' '-gone' '+new'
	put ../broken.patch '--- a/src/lib.rs' '+++ b/src/lib.rs' '@@ -1 +1 @@' '-pub fn answer() -> u8 { 42 }' '+pub fn answer() -> u8 { nothing }'
	run -1 --separate-stderr cratetime try ../stale.patch ../broken.patch profile.dev.debug=7 profile.release.lto=true
	grep -qxF 'cratetime: ../stale.patch: it does not apply: patch failed: src/lib.rs:1' <<<"$stderr"
	grep -q '^cratetime: ../broken.patch: it does not compile: cannot find value .nothing. in this scope$' <<<"$stderr"
	grep -q '^cratetime: profile.dev.debug=7: cargo refuses it: ' <<<"$stderr"
	[[ ${#lines[@]} = 2 && ${lines[1]} = *'no unit changes'*profile.release.lto=true ]]
}

@test "what is no change is refused before any build" {
	refuses 2 'cratetime: name a change: a patch file, a git revision, or KEY=VALUE' cratetime try -- check
	refuses 1 'cratetime: typo.patch: no such file or git revision, and no setting such as profile.dev.debug=false' \
		cratetime try typo.patch
	refuses 2 "cratetime: option '-n' takes a number of runs, not '0'" cratetime try -n 0 a=b
}
