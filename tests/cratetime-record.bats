#!/usr/bin/env bats
# shellcheck disable=SC2016
load helpers
load workspace

latest=target/cratetime/latest

setup() {
	own_temporary_folder
}

# Puts a copy of the programs first on PATH, in which the deep pass of a unit is the script given.
with_deep_pass() {
	cp -R "$(dirname "$(command -v cratetime)")" "$BATS_TEST_TMPDIR/bin"
	script "$BATS_TEST_TMPDIR/bin/steps/unit-tables" "$@"
	PATH=$BATS_TEST_TMPDIR/bin:$PATH
}

# One that only notes its unit.
with_quick_deep_pass() {
	with_deep_pass 'printf "unit\tir\n%s\t%s\n" "$1" "$CRATETIME_IR" >"$4/chosen.tsv"' "$@"
}

contents() {
	(cd "$1" && find . -type f -exec cksum {} + | sort)
}

leaves_nothing() {
	[ -z "$(find . -name '.cratetime-*' -o -name '*.mm_profdata')" ] && [ -z "$(ls -A "$TMPDIR")" ]
}

# Records the library, then starts again with a rustc that hangs. Its process, the wrapper's, cargo's
# and the recorder's are then in rustc, wrapper, cargo and recorder.
start_hanging_build() {
	library
	with_quick_deep_pass
	cratetime record -- -q
	contents $latest >before
	script hang "cd '$PWD'" \
		'case $* in *--emit*) sleep 300 & echo $$ $PPID $! >pids.new; mv pids.new pids; wait ;; esac' 'exec "$@"'
	RUSTC_WRAPPER=./hang cratetime record -- -q 2>errors 3>&- &
	recorder=$!
	eventually test -e pids
	read -r rustc wrapper linker <pids
	cargo=$(($(ps -o ppid= -p "$wrapper")))
}

all_end_and_nothing_is_lost() {
	local status=0
	wait "$recorder" || status=$?
	[ "$status" = "$1" ]
	for process in "$rustc" "$linker" "$wrapper" "$cargo"; do eventually has_ended "$process"; done
	contents $latest | diff before -
}

@test "the demo's recording has every unit, with times that fit together" {
	cp -R "$ROOT/tests/demo" 'dé mo'
	rm -rf 'dé mo/target'
	cratetime -C 'dé mo' record -- -j3
	cd "dé mo/$latest"
	pick unit,deps <units.tsv | sort | is_table 'derive/proc-macro|' 'engine/lib|parse/lib,value/lib' \
		'lexer/build-script|' 'lexer/lib|lexer/run' 'lexer/run|lexer/build-script' \
		'parse/lib|lexer/lib,value/lib' \
		'sift/bin|derive/proc-macro,engine/lib,parse/lib,sift/lib,value/lib' \
		'sift/lib|derive/proc-macro,engine/lib,parse/lib,value/lib' 'unit|deps' 'value/lib|'
	pick format,rustc,jobs,command,profile,opt_level <build.tsv |
		is_table 'format|rustc|jobs|command|profile|opt_level' "1|$(rustc -V | cut -d ' ' -f 2)|3|cargo build -j3|dev|0"
	wall=$(pick wall_ms <build.tsv | tail -n 1)
	grep -v '^lexer/run' units.tsv | pick observed_start_ms,startup_ms,frontend_ms,cost_ms,backend_ms |
		tail -n +2 | while read -r start startup frontend cost backend; do
		holds "0 < $startup && $startup < $frontend && $frontend < $cost && $backend > 0"
		holds "$start + $cost <= $wall + 0.001"
	done
	holds "$(total_ns profiler_ms <units.tsv) > 0 && $(total_ns profiler_ms <units.tsv) < $(total_ns cost_ms <units.tsv) / 4"
	[ "$(pick unit <symbols.tsv | sort -u)" = "$(pick unit <units.tsv | grep -v /run | sort)" ]
	cd "$BATS_TEST_TMPDIR"
	leaves_nothing
}

@test "it holds no environment value, and no path of the home or the workspace" {
	package home/app app '[workspace]' '[dependencies]' 'dep.path = "../dep"'
	put home/app/src/lib.rs 'pub fn f() -> usize { dep::g(env!("SECRET").len()) }'
	package home/dep dep
	put home/dep/src/lib.rs 'pub fn g<T>(x: T) -> T { Some(x).map(|x| x).unwrap() }'
	CARGO_HOME=${CARGO_HOME:-~/.cargo} RUSTUP_HOME=${RUSTUP_HOME:-~/.rustup} HOME=$PWD/home SECRET=hunter2 \
		cratetime record -p dep -o out -- --manifest-path "$PWD/home/app/Cargo.toml" --config 'env.KEY="hunter3"'
	grep -q '^dep/lib' out/symbols.tsv
	run -1 grep -r -e hunter -e "$PWD" out
	pick command <out/build.tsv |
		is_table command 'cargo build --manifest-path .../Cargo.toml --config env.KEY=...'
}

@test "paths in the deep pass's tables are shortened, and only whole ones" {
	library
	with_deep_pass 'printf "%s\n" path "at $PWD/src/a.rs" "${2%/units/*}/target/b.rs" >"$4/paths.tsv"' \
		'printf "%s\n" "(/home/me/c.rs, /home/me/d.rs)" src/home/me/e.rs >>"$4/paths.tsv"'
	CARGO_HOME=${CARGO_HOME:-~/.cargo} RUSTUP_HOME=${RUSTUP_HOME:-~/.rustup} HOME=/home/me cratetime record
	is_table path 'at src/a.rs' target/b.rs '(~/c.rs, ~/d.rs)' src/home/me/e.rs <$latest/paths.tsv
}

@test "the deep pass takes members, the critical path and -p, and merges by name" {
	package . app '[workspace]' 'exclude = ["dep"]' '[dependencies]'
	put src/lib.rs ''
	for name in asked idle slow; do
		package "dep/$name" "$name"
		put "dep/$name/src/lib.rs" ''
		echo "$name.path = \"dep/$name\"" >>Cargo.toml
	done
	script delay 'case $CARGO_CRATE_NAME$* in slow*--emit*) sleep 2 ;; esac' 'exec "$@"'
	with_quick_deep_pass
	RUSTC_WRAPPER=./delay run -0 cratetime record -i -p asked@0.1.0 -p absent -- check -q
	[ "${lines[0]}" = 'unit-pick: -p absent: no such package was built' ]
	[[ ${lines[1]} =~ ^'   Profiling slow/check (1 of 3, about '[0-9]+' s left)'$ ]]
	is_table 'unit|ir' 'app/check|1' 'asked/check|1' 'slow/check|1' <$latest/chosen.tsv
	is_table 'unit|from|to_unit|to' <$latest/edges.tsv
}

@test "a member that cannot be profiled keeps its times, and the user is told" {
	library 'const _: () = assert!(option_env!("RUSTC_BOOTSTRAP").is_none());'
	run -0 cratetime record -- -q
	[[ ${lines[0]} == 'unit-pick: app/lib gets no symbols, as it left no profile; '* ]]
	holds "$(cell app/lib cost_ms <$latest/units.tsv) > 0"
}

@test "fat LTO, --target, a parallel frontend and clippy are recorded" {
	library
	put src/main.rs 'fn main() { println!("{}", app::answer()) }'
	host=$(rustc -vV | sed -n 's/^host: //p')
	CARGO_PROFILE_RELEASE_LTO=fat cratetime record -o lto -- build --release --target "$host"
	pick profile,opt_level <lto/build.tsv | is_table 'profile|opt_level' 'release|3'
	holds "$(cell app/bin backend_ms <lto/units.tsv) > 10 * $(cell app/lib backend_ms <lto/units.tsv)"
	RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Zthreads=2 CARGO_INCREMENTAL=0 cratetime record -o threads
	grep -q answer threads/symbols.tsv
	cargo clippy -V || skip 'clippy is not installed'
	cratetime record -o clippy -- clippy -- -Dwarnings
	grep -q answer clippy/symbols.tsv
}

@test "rust-toolchain.toml chooses the compiler of both passes" {
	command -v rustup || skip 'only rustup reads it'
	library
	sysroot=$(rustc --print sysroot)
	script chain/bin/rustc "echo \"\$*\" >>'$PWD/calls'" "exec '$sysroot/bin/rustc' \"\$@\""
	ln -s "$sysroot/bin/cargo" chain/bin/cargo
	mkdir chain/lib
	put rust-toolchain.toml '[toolchain]' "path = \"$PWD/chain\""
	PATH=$(dirname "$(command -v rustup)"):$PATH env -u RUSTUP_TOOLCHAIN cratetime record
	grep -q 'events=generic-activity' calls
	grep -q 'query-keys' calls
}

@test "it runs under each shell here" {
	library
	for shell in dash bash 'busybox sh'; do
		command -v "${shell% *}" || continue
		$shell "$(command -v cratetime-record)" -o 'oü t' -- -q
		grep -q answer 'oü t/symbols.tsv'
	done
	leaves_nothing
}

@test "a failed build shows cargo's errors, and keeps the last recording" {
	library
	with_quick_deep_pass
	cratetime record
	contents $latest >before
	put src/lib.rs 'pub fn f() -> u8 { "" }'
	run -1 cratetime record
	[[ $output == *'error[E0308]: mismatched types'* ]]
	[ "${lines[-1]}" = 'cratetime: the build did not finish, so nothing was recorded' ]
	contents $latest | diff before -
	leaves_nothing
}

@test "a unit whose tables cannot be made keeps its stages, and none of those tables" {
	library
	with_deep_pass 'echo unit >"$4/half.tsv"; exit 3'
	cratetime record -- -q
	pick unit,detail,detail_reason <$latest/units.tsv |
		is_table 'unit|detail|detail_reason' 'app/lib|stages|its profile could not be read'
	[ ! -e $latest/half.tsv ]
	leaves_nothing
}

@test "writes that fail, as on a full disk, lose nothing" {
	library
	cratetime record
	contents $latest >before
	for blocks in 1 2 4; do
		run -1 bash -c "trap '' XFSZ; ulimit -f $blocks; exec cratetime record"
		contents $latest | diff before -
		leaves_nothing
	done
}

@test "killing rustc fails the recording" {
	start_hanging_build
	kill -s KILL "$rustc" "$linker"
	all_end_and_nothing_is_lost 1
	grep -q 'SIGKILL' errors
	leaves_nothing
}

@test "killing cargo ends all that it started" {
	start_hanging_build
	kill -s KILL "$cargo"
	all_end_and_nothing_is_lost 1
	leaves_nothing
}

@test "ending the recorder ends all that it started" {
	start_hanging_build
	kill "$recorder"
	all_end_and_nothing_is_lost 143
	leaves_nothing
}

@test "killing the recorder ends them too, and the next run sweeps up" {
	start_hanging_build
	kill -s KILL "$recorder"
	all_end_and_nothing_is_lost 137
	run ! leaves_nothing
	cratetime record
	leaves_nothing
}

@test "killing the recorder ends its deep pass" {
	library
	with_deep_pass 'sleep 300 & echo $! >pid.new; mv pid.new pid; wait'
	cratetime record 2>/dev/null 3>&- &
	eventually test -e pid
	kill -s KILL $!
	eventually has_ended "$(cat pid)"
	[ ! -e $latest ]
}

@test "a recording that a killed run had moved aside comes back" {
	start_hanging_build
	kill -s KILL "$recorder"
	all_end_and_nothing_is_lost 137
	scratch=$(echo target/cratetime/.cratetime-*)
	mkdir "$scratch/old"
	mv $latest "$scratch/old"
	run -1 cratetime record -- publish
	contents $latest | diff before -
}

@test "two recordings at once both succeed, and one stays whole" {
	library
	with_quick_deep_pass ': >"ready.$$"' 'until [ "$(ls ready.* | wc -l)" -eq 2 ]; do sleep 0.01; done'
	cratetime record -- check 3>&- &
	cratetime record -- build
	wait $!
	[ "$(pick unit <$latest/units.tsv)" = "$(pick unit <$latest/chosen.tsv)" ]
	[ -f $latest/build.tsv ]
	leaves_nothing
}

@test "a folder of other files is refused before the build" {
	library
	put docs/build.tsv mine
	refuses 1 "cratetime: $(pwd -P)/docs: holds other files than a recording; name a new or empty folder with -o" \
		cratetime record -o docs
	refuses 1 "cratetime: $(pwd -P)/Cargo.toml: not a folder; name a new one with -o" cratetime record -o Cargo.toml
	[ "$(cat docs/*)" = mine ]
}

@test "what the user added to a recording outlives it, and its old tables do not" {
	library
	with_quick_deep_pass
	mkdir real
	ln -s real out
	cratetime record -o out/
	put out/notes/a.txt one
	put out/.hidden two
	put out/later.tsv three
	script bin/steps/unit-tables 'echo unit >"$4/later.tsv"'
	cratetime record -o out
	[ "$(cat real/notes/a.txt real/.hidden real/later.tsv.old real/later.tsv)" = $'one\ntwo\nthree\nunit' ]
	[ -L out ] && [ ! -e real/chosen.tsv ]
}

@test "cargo's arguments go after --" {
	refuses 2 "cratetime: unexpected operand 'check'; cargo's arguments go after --" cratetime record check
	refuses 2 "cratetime: unknown option '--release'" cratetime record --release
}

@test "a pipelined unit holds the path only until its dependent starts" {
	table 'unit|package|version|kind|member|deps|startup_ms|frontend_ms|cost_ms' \
		'brief|a|1|lib|0||1|99|600' 'enough|b|1|lib|0|brief|1|100|700' 'last|c|1|lib|0|enough|1|10|801' \
		'v1|d|1|lib|0||1|1|2' 'v2|d|2|lib|0||1|1|2' 'script|d|2|run|1||||5' | critpath | unit-pick -p d@2 |
		is_table 'unit|cost_ms' 'last|801.000000' 'enough|700.000000' 'v2|2.000000'
}

@test "-u records units alone, which the report and the advice take" {
	library
	run -0 cratetime record -u -- -q
	[ "$output" = "    Recorded $latest" ]
	[ "$(cd $latest && echo *)" = 'build.tsv contents.tsv features.tsv sources.tsv units.tsv' ]
	pick detail,detail_reason <$latest/units.tsv | is_table 'detail|detail_reason' 'stages|only units were asked for'
	[[ $(cratetime report) == *'The recording has no symbols'*'Critical path'* ]]
	refuses 2 "cratetime: option '-u' does not go with '-i' or '-p'" cratetime record -u -i
}

@test "a closed pipe ends the recording, and leaves no environment behind" {
	library
	put build.rs 'fn main() { std::thread::sleep(std::time::Duration::from_millis(300)) }'
	{ cratetime record 2>&1 || :; } | head -n 1
	leaves_nothing
}

@test "it knows each unit's features, settings, linker and memory, and which were asked for" {
	package . app '[workspace]' '[features]' 'default = ["b", "a"]' 'a = []' 'b = []' \
		'[dependencies]' 'dep.path = "dep"' '[profile.release]' 'lto = "thin"' 'panic = "abort"' \
		'codegen-units = 3' 'overflow-checks = true' 'debug = 1'
	package dep dep
	put dep/src/lib.rs ''
	put src/main.rs 'fn main() {}'
	RUSTFLAGS=-Clink-arg=-fuse-ld=bfd cratetime record -u -- -q --release
	pick unit,root,features,target,debuginfo,incremental,codegen_units,lto,panic,debug_assertions,overflow_checks,linker \
		<$latest/units.tsv | sed 1d | is_table 'dep/lib|0||host|1|0|3|bitcode|abort|0|1|' \
		'app/bin|1|a,b,default|host|1|0|3|thin|abort|0|1|bfd'
	holds "$(cell app/bin peak_mb <$latest/units.tsv) > 20 && $(cell app/bin peak_mb <$latest/units.tsv) < 2000"
}

@test "a recording of the first release opens in every subcommand" {
	needs_samples
	old=$SAMPLES/recording-1
	[[ $(cratetime report "$old") == *'Dearest symbols'*'Critical path'* ]]
	[[ $(cratetime generics "$old") == *'Dearest generics'* ]]
	[[ $(cratetime edit value/src/lib.rs "$old") == *'Units that rebuild: 5'* ]]
	[[ $(cratetime diff "$old" "$old") == *'No change'* ]]
	critpath -s -j 2 "$old/units.tsv" | pick wall_ms | grep -q '^19[67]'
}
