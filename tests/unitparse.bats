#!/usr/bin/env bats
load helpers
load workspace

# Two versions of a crate, a crate for both host and target, links, a macro, a cdylib, and a lib,
# bin, test and example of one name.
tangle() {
	package . app '[workspace]' 'exclude = ["dep"]' '[lib]' 'crate-type = ["rlib", "cdylib"]' \
		'[dependencies]' 'old = { path = "dep/old", package = "dup" }' 'dup.path = "dep/new"' \
		'sys.path = "dep/sys"' 'mac.path = "mac"' '[dev-dependencies]' 'dev-sys.path = "dep/dev"' \
		'[[test]]' 'name = "no-harness"' 'harness = false'
	package mac mac '[lib]' 'proc-macro = true' '[dependencies]' 'dup.path = "../dep/new"'
	package dep/old dup@1.0.0
	package dep/new dup@2.0.0
	package dep/sys sys 'links = "sys"'
	package dep/dev dev-sys 'links = "dev"'
	for file in {.,mac,dep/{old,new,sys,dev}}/src/lib.rs; do put "$file" ''; done
	for file in {.,dep/{sys,dev}}/build.rs src/main.rs {tests,examples}/app.rs tests/no-harness.rs; do
		put "$file" 'fn main() {}'
	done
}

unit_graph() {
	RUSTC_BOOTSTRAP=1 cargo "$@" -Zunstable-options --unit-graph --target-dir graph
}

# The unit graph does not say which check is that of a test, so those names differ.
shape() {
	unitparse "$@" | pick unit,package,version,kind,deps,graph,opt_level | sed -E 's/\+(2|test)//' | sort
}

@test "a captured build has cargo's own graph" {
	tangle
	host=$(rustc -vV | sed -n 's/^host: //p')
	for command in 'build --release' 'check --all-targets' 'test --no-run' "build --target $host"; do
		rm -rf work
		# shellcheck disable=SC2086
		rustc-wrap -w work -- -q $command
		# shellcheck disable=SC2086
		diff <(unit_graph $command | shape) <(shape work)
	done
}

@test "a unit waits for a cdylib and for an artifact, though no --extern names them" {
	package . app '[workspace]' '[build-dependencies]' 'plug.path = "plug"'
	package plug plug '[lib]' 'crate-type = ["cdylib"]'
	package tool tool
	for file in {.,plug}/src/lib.rs; do put "$file" ''; done
	for file in build.rs tool/src/main.rs; do put "$file" 'fn main() {}'; done
	rustc-wrap -w work -- -q 2>/dev/null
	[ "$(unitparse work | cell app/build-script deps)" = plug/dylib ]
	echo 'tool = { path = "tool", artifact = "bin" }' >>Cargo.toml
	RUSTC_BOOTSTRAP=1 rustc-wrap -w more -- -q -Zbindeps 2>/dev/null
	[ "$(unitparse more | cell app/run deps)" = app/build-script,tool/bin ]
}

@test "names say only what tells two units apart" {
	tangle
	unit_graph test --release | unitparse | pick unit,deps | is_table 'unit|deps' \
		'app/bin:bin|app/dylib,app/run,dup@1.0.0/lib,dup@2.0.0/lib,mac/proc-macro,sys/lib' \
		'app/bin:example|app/dylib,app/run,dev-sys/lib,dup@1.0.0/lib,dup@2.0.0/lib,mac/proc-macro,sys/lib' \
		'app/build-script|' \
		'app/dylib|app/run,dup@1.0.0/lib,dup@2.0.0/lib,mac/proc-macro,sys/lib' \
		'app/run|app/build-script,sys/run' \
		'app/test:app:bin|app/dylib,app/run,dev-sys/lib,dup@1.0.0/lib,dup@2.0.0/lib,mac/proc-macro,sys/lib' \
		'app/test:app:test|app/dylib,app/run,dev-sys/lib,dup@1.0.0/lib,dup@2.0.0/lib,mac/proc-macro,sys/lib' \
		'app/test:lib|app/run,dev-sys/lib,dup@1.0.0/lib,dup@2.0.0/lib,mac/proc-macro,sys/lib' \
		'app/test:no-harness|app/dylib,app/run,dev-sys/lib,dup@1.0.0/lib,dup@2.0.0/lib,mac/proc-macro,sys/lib' \
		'dev-sys/build-script|' 'dev-sys/lib|dev-sys/run' 'dev-sys/run|dev-sys/build-script' \
		'dup@1.0.0/lib|' 'dup@2.0.0/lib|' 'dup@2.0.0/lib+host|' 'mac/proc-macro|dup@2.0.0/lib+host' \
		'sys/build-script|' 'sys/lib|sys/run' 'sys/run|sys/build-script'
}

@test "sources are the local packages' own files, and what their scripts watch" {
	package . app '[workspace]' 'exclude = ["dep"]' '[dependencies]' 'dep.path = "dep"'
	package dep dep
	put dep/src/lib.rs ''
	put src/lib.rs '#[path = "../more/é b.rs"] mod b;' 'include!(concat!(env!("OUT_DIR"), "/made.rs"));'
	put 'more/é b.rs' ''
	put build.rs 'fn main() { println!("cargo:rerun-if-changed=more");' \
		'std::fs::write(std::env::var("OUT_DIR").unwrap() + "/made.rs", "").unwrap() }'
	rustc-wrap -w work -- -q
	unitparse -t sources work | pick unit,file | sort | is_table 'app/build-script|build.rs' \
		'app/lib|more/é b.rs' 'app/lib|src/lib.rs' 'app/run|more' 'dep/lib|dep/src/lib.rs' 'unit|file'
	# FNV-1a of one line feed, and no hash for a folder.
	[ "$(unitparse -t sources work | cell dep/lib hash)" = haf63c74c8601c8dd ]
	[ -z "$(unitparse -t sources work | cell app/run hash)" ]
	unitparse work | pick unit,crate,member,source | sort | is_table \
		'app/build-script|build_script_build|1|build.rs' 'app/lib|app|1|src/lib.rs' 'app/run||1|' \
		'dep/lib|dep|0|src/lib.rs' 'unit|crate|member|source'
}

@test "a build that failed is refused" {
	library 'not Rust'
	run -101 rustc-wrap -w work
	refuses 1 "unitparse: $(echo work/units/*): this command did not finish; make the build succeed, then capture it anew" \
		unitparse work
	refuses 1 "unitparse: src: not a work folder of 'rustc-wrap -w'; name one, or a report of cargo's" \
		unitparse src
}

@test "this cargo's timings report gives last blockers" {
	library
	put build.rs 'fn main() {}'
	put src/main.rs 'fn main() {}'
	cargo test -q --no-run --timings -j3
	unitparse target/cargo-timings/cargo-timing.html | pick unit,deps,graph | sort | is_table \
		'app/build-script||blockers' 'app/lib|app/run|blockers' 'app/run|app/build-script|blockers' \
		'app/test:app|app/lib|blockers' 'app/test:lib|app/run|blockers' 'unit|deps|graph'
	unitparse -t build target/cargo-timings/cargo-timing.html | pick jobs,profile |
		is_table 'jobs|profile' '3|test'
}

@test "this cargo's analysis log gives the whole graph, with times" {
	[ "$(rust_minor)" -ge 94 ] || skip 'the log has the graph from cargo 1.94'
	tangle
	cargo=$(rustup which cargo 2>/dev/null) && [ "$("$cargo" -V)" = "$(cargo -V)" ] || cargo=cargo
	CARGO_HOME=$PWD/home RUSTC_BOOTSTRAP=1 "$cargo" check -q -Zbuild-analysis \
		--config build.analysis.enabled=true
	diff <(unit_graph check | shape | cut -f 1-6) <(shape home/log/*.jsonl | cut -f 1-6)
	holds "$(unitparse home/log/*.jsonl | cell sys/run cost_ms) > 0"
}

event() {
	printf '{"run_id":"r","reason":"unit-%s","index":%s,"elapsed":%s%s}\n' "$1" "$2" "$3" "${4-}"
}

@test "a log of cargo 1.93 has last blockers, and an unfinished unit no cost" {
	described() { printf ',"package_id":"path+file:///%s#1.0.0","target":{"name":"x","kind":"lib"},"mode":"build"' "$1"; }
	{
		event started 0 0.5 "$(described a)"
		event rmeta-finished 0 0.75 ',"unblocked":[1]'
		event started 1 0.8 "$(described b)"
		event finished 0 1.5
	} >log
	unitparse log 2>warning | pick unit,deps,observed_start_ms,frontend_ms,cost_ms,graph | is_table \
		'unit|deps|observed_start_ms|frontend_ms|cost_ms|graph' \
		'a/lib||500.000000|250.000000|1000.000000|blockers' 'b/lib|a/lib|800.000000|||blockers'
	echo 'unitparse: log: 1 of 2 units have no time, as they were fresh or the build stopped early' |
		diff - warning
}

@test "the sample reports have their known units, totals and ends" {
	needs_samples
	for case in 'failed-1.49 238 415320 56620' 'large-1.76 930 3757230 1285550' 'all-fresh-1.87 0 0 0' \
		'sections-1.94 30 17840 5590' 'recent-1.98 140 417840 220470'; do
		gzip -dc "$SAMPLES/timings/${case%% *}.html.gz" | unitparse | pick unit,observed_start_ms,cost_ms |
			awk 'NR > 1 && !seen[$1]++ { count++; sum += $3; if ($2 + $3 > end) end = $2 + $3 }
				END { printf "%d %d %d\n", count, sum, end }' | diff - <(echo "${case#* }")
	done
}

@test "macros are told from libraries, even where the report gives both a frontend" {
	needs_samples
	gzip -dc "$SAMPLES/timings/sections-1.94.html.gz" | unitparse | pick kind,package |
		grep ^proc-macro | is_table 'proc-macro|serde_derive' 'proc-macro|thiserror-impl'
}

page() {
	printf '<script>\nconst UNIT_DATA = %s' "$1"
}

entry() {
	printf '{"i":%s,"name":"%s","version":"1","target":"","start":1,"duration":%s,"rmeta_time":0%s}' \
		"$1" "$2" "$3" "${4-}"
}

@test "JSON's escapes and numbers are read exactly, and names stay safe in a list" {
	page "[$(entry 0 'a,\u00e9\t\ud83e\udd80\/' 1.25E-1)]" | unitparse | pick unit,package,cost_ms |
		is_table 'unit|package|cost_ms' 'a_é_🦀_/lib|a,é 🦀/|125.000000'
}

@test "bad JSON is refused at its line" {
	bad() {
		page "$2" >in
		refuses 1 "unitparse: in:2: $1" unitparse in
	}
	bad 'bad JSON: expected a value' '[1,]'
	bad "bad JSON: expected ',' or ']'" '[01]'
	bad "bad JSON: expected ':'" '[{"a" 1}]'
	bad 'bad JSON: expected an escape' '["\x"]'
	bad 'bad JSON: expected both halves of a surrogate pair' '["\ud83e "]'
	bad 'the JSON nests past the limit of 128 levels' "$(printf '%0129d' 0 | tr 0 '[')"
	bad "'duration' should be a number, not a string" "[$(entry 0 a '"1"')]"
	bad "'1e99' seconds is no time between zero and a year" "[$(entry 0 a 1e99)]"
	bad "'start' is missing from this object" '[{"i":0,"duration":1}]'
	bad "unit 0 is listed twice; give one build's report at a time" "[$(entry 0 a 1),$(entry 0 b 1)]"
	bad 'unit 7 is not listed; get the whole file' "[$(entry 0 a 1 ',"unblocked_units":[7]')]"
}

@test "a report cut at any byte is refused" {
	whole=$(page "[$(entry 0 '\u00e9' 1.5 ',"sections":null,"unblocked_units":[]')]")
	for ((size = 0; size < ${#whole}; size++)); do
		status=0
		printf %s "${whole:0:size}" | unitparse >out 2>/dev/null || status=$?
		[ "$status" = 1 ] && [ ! -s out ] || return
	done
}

@test "other input is named for what it is" {
	refuses 1 "unitparse: stdin: the file is empty; 'cargo build --timings' writes a report" unitparse </dev/null
	printf '\037\213\010' >packed
	refuses 1 "unitparse: packed: the file is compressed; pipe it through 'gzip -dc'" unitparse packed
	refuses 1 "unitparse: stdin:1: the unit graph's version is not 1; a newer cratetime may read it" \
		unitparse <<<'{"version":2,"units":[]}'
	refuses 2 "unitparse: table 'sources' needs a work folder" unitparse -t sources packed
}
