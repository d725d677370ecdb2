#!/usr/bin/env bats
# The remedies that cratetime fix can carry out, as remedy-find proposes them for small recordings.
load helpers

COLUMNS_OF_UNITS='unit|package|version|kind|deps|frontend_ms|cost_ms|backend_ms|member|root|features|debuginfo|opt_level|lto|codegen_units|source'

# recording PROFILE RUSTC UNIT...
recording() {
	mkdir -p r
	table 'format|jobs|cores|profile|rustc' "1|4|4|$1|$2" >r/build.tsv
	table "$COLUMNS_OF_UNITS" "${@:3}" >r/units.tsv
	table 'unit|feature|dep|dep_feature' >r/features.tsv
}

edits() {
	remedy-find -k "$1" r | tsv-pick -w change=edit -c edit,key,value
}

patches() {
	remedy-find -k "$1" r | tsv-pick -w patch!= -c patch,risk
}

@test "debug information goes apart for dependencies and members, and only in a debug build is that safe" {
	units=('d/lib|d|1.0.0|lib||1000|4000|3000|0|0||2|0|||' 'a/bin|a|0.1.0|bin|d/lib|1000|9000|8000|1|1||line-tables-only|0|||')
	recording test 1.95.0 "${units[@]}"
	edits profile | is_table 'edit|key|value' 'set|profile.dev.package."*".debug|false' \
		'restore|profile.dev.package."*".debug|true' 'set|profile.dev.debug|false' 'restore|profile.dev.debug|line-tables-only'
	patches profile | is_table 'patch|risk' 'dependency-debug-info|safe' 'debug-info|safe'
	recording release 1.95.0 "${units[@]}"
	patches profile | is_table 'patch|risk' 'dependency-debug-info|review' 'debug-info|review'
}

@test "not optimising a macro is safe, and not optimising the program is not" {
	recording dev 1.95.0 's/lib|s|1.0.0|lib||1000|5000|4000|0|0||0|3|||' 'm/macro|m|1.0.0|proc-macro|s/lib|100|200|100|0|0||0|3|||' \
		'd/lib|d|1.0.0|lib||1000|5000|4000|0|0||0|2|||' 'a/bin|a|0.1.0|bin|d/lib,m/macro|100|200|100|1|1||0|0|||'
	patches profile | is_table 'patch|risk' 'plain-build-scripts|safe' 'no-optimisation|review'
	edits profile | pick key | is_table key profile.dev.build-override.opt-level profile.dev.opt-level \
		'profile.dev.package."*".opt-level' profile.dev.package.d.opt-level
}

@test "a macro that runs long is optimised by package" {
	recording dev 1.95.0 's/lib|s|1.0.0|lib||100|200|100|0|0||0|0|||' 'm/macro|m|1.0.0|proc-macro|s/lib|100|200|100|0|0||0|0|||' \
		'a/bin|a|0.1.0|bin|m/macro|5000|5100|100|1|1||0|0|||'
	table 'unit|symbol|task|subject|frontend_ms' 'a/bin|a|macro expansion|sql!|4000' >r/tasks.tsv
	edits profile | is_table 'edit|key|value' 'set|profile.dev.package.'{s,m}'.opt-level|3'
}

@test "fat LTO and one codegen unit are offered for review" {
	recording bench 1.95.0 'a/bin|a|0.1.0|bin||1000|9000|8000|1|1||0|3|fat|1|'
	edits profile | is_table 'edit|key|value' 'set|profile.release.lto|thin' 'unset|profile.release.lto|' \
		'unset|profile.release.codegen-units|'
	[ "$(patches profile | grep -c review)" = 3 ]
}

@test "what needs nightly is offered only there" {
	units=('d/lib|d|1.0.0|lib||1000|4000|3000|0|0||0|0|||' 'a/bin|a|0.1.0|bin|d/lib|4000|5000|1000|1|1||0|0|||')
	recording dev 1.95.0 "${units[@]}"
	patches profile | is_table 'patch|risk'
	recording dev 1.97.0-nightly "${units[@]}"
	patches profile | is_table 'patch|risk' {mostly-unused,cranelift,frontend-threads}'|review'
}

@test "features that differ between builds of single members are a footnote" {
	recording dev 1.95.0 'd/lib|d|1.0.0|lib||4000|4000|0|0|0|x|0|0|||' 'a/lib|a|0.1.0|lib|d/lib|100|100|0|1|1||0|0|||' \
		'b/lib|b|0.1.0|lib|d/lib|400|400|0|1|1||0|0|||'
	table 'a/lib||d/lib|x' >>r/features.tsv
	remedy-find -k duplicate r | pick footnote,evidence | is_table 'footnote|evidence' \
		'1|After this build, one with -p b compiles 2 units again, which is 4.40 s of work. For one, it leaves d/x off.'
}

@test "a feature stays if the workspace refers to what it brings, or it secures the program" {
	recording dev 1.95.0 {idle,used,secure}'/lib|x|1.0.0|lib||3000|3000|0|0|0||0|0|||' \
		'k/lib|k|1.0.0|lib|idle/lib,used/lib,secure/lib|100|100|0|0|0|one,two,tls|0|0|||' 'a/bin|a|0.1.0|bin|k/lib|100|100|0|1|1||0|0|||'
	table 'a/bin||k/lib|'{one,two,tls} 'k/lib|one|idle/lib|' 'k/lib|two|used/lib|' 'k/lib|tls|secure/lib|' >>r/features.tsv
	table 'unit|symbol|frontend_ms|metadata_ms|backend_ms' 'a/bin|a::main|100|0|0' >r/symbols.tsv
	table 'unit|from|to_unit|to' 'a/bin|a::main|used/lib|used::open' >r/edges.tsv
	edits feature | is_table 'edit|key|value' 'feature-off|k|one'
}

@test "three test files are worth merging, and two are not" {
	recording test 1.95.0 'a/test-'{1,2}'|a|0.1.0|test||500|2000|1000|1|1||0|0|||tests/t.rs'
	patches tests | is_table 'patch|risk'
	table 'a/test-3|a|0.1.0|test||500|2000|1000|1|1||0|0|||tests/t.rs' >>r/units.tsv
	patches tests | is_table 'patch|risk' 'one-test-program-for-a|review'
}
