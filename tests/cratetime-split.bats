#!/usr/bin/env bats
# shellcheck disable=SC2016
load helpers
load split
load workspace

# A real crate, recorded once.
setup_file() {
	mkdir "$BATS_FILE_TMPDIR/shop" && cd "$BATS_FILE_TMPDIR/shop" || return
	library '#[macro_use] mod macros;' 'pub mod base;' 'pub mod db;' 'pub mod web;'
	put src/macros.rs 'macro_rules! twice { ($x:expr) => { $x * 2 }; }' 'macro_rules! idle { () => {}; }'
	put src/base.rs 'pub struct Id(pub u8);' 'pub(crate) fn seed() -> u8 { 4 }' \
		'impl Id { pub fn get(&self) -> u8 { self.0 } pub(crate) fn next(&self) -> u8 { self.0 + 1 } }' \
		'pub fn copy(to: &mut [u8], from: &[u8]) { let mut all = [0; 8]; all[..2].copy_from_slice(from); to[0] = all[0] }'
	put src/db.rs 'use crate::base::{seed, Id};' 'pub struct Pool;' \
		'pub fn open(id: Id) -> u8 { twice!(id.next() + id.get() + seed()) }' \
		'impl Pool { pub fn size() -> u8 { #[derive(Clone, Copy)] struct Slot(u8); Slot(1).0 } }'
	put src/web.rs 'use crate::base::Id;' \
		'impl std::fmt::Display for Id { fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result { f.write_str("id") } }' \
		'pub fn serve() -> u8 { crate::db::open(Id(1)) }'
	cratetime record 2>/dev/null
}

in_shop() {
	table 'module|part' "$@" >map.tsv
	cd "$BATS_FILE_TMPDIR/shop" || return
}

@test "the plan is told crate by crate" {
	diamond
	cratetime split r | sed 's/[0-9][0-9.]* m\{0,1\}s\([ ,.]\)/T\1/g; s/[0-9.]*%/P/' | diff - <(printf '%s\n' \
		'At -j4, this split takes the build from T to T, and saves T (P).' '' \
		'What remains of app: T of work on one core, from T to T.' '' \
		'New crate app_db, from app/lib: T of work on one core, from T to T.' \
		'  takes module app::db' '  depends on app' '' \
		'New crate app_web, from app/lib: T of work on one core, from T to T.' \
		'  takes module app::web' '  depends on app' '' \
		'By hand, see that these are pub, as no source showed, and export any macro that crosses too:' \
		'  item           crate  file' '  app::base::Id  app')
}

@test "it says plainly when no split pays" {
	diamond
	run -0 cratetime split -j 1 r
	[ "${lines[0]}" = 'No split pays at -j1: the build stays at 9.00 s.' ]
	[[ ${lines[1]} = 'Left whole, as on one core '* && ${lines[3]} = '  app/lib '* ]]
}

@test "blockers are shown where a cycle is in the way" {
	diamond
	more_edges 'app::base::Id|app::db::open' 'app::base::Id|app::web::serve'
	run -0 cratetime split r
	[[ $output = *'app/lib: one cycle of 3 symbols'*'hold a large cycle together'*'app::base::Id'* ]]
}

@test "the sources show which macros, items and methods cross" {
	in_shop 'app::db|db' 'app::web::serve|db'
	run -0 cratetime split -m "$OLDPWD/map.tsv" -o "$OLDPWD/plan"
	[[ $output = *'export or copy these macros'*'twice!'*'make these pub'*'app::base::seed'* ]]
	pick chore,subject,file <"$OLDPWD/plan/chores.tsv" | is_table 'chore|subject|file' \
		'macro|twice!|src/macros.rs' 'private|app::base::seed|src/base.rs' \
		'private|app::base::Id::next|src/base.rs'
}

@test "a real impl cannot leave its type" {
	in_shop 'app::web|web'
	refuses 1 "crate-split: $OLDPWD/map.tsv: 'app::web: impl Display for Id' must stay with 'app::base::Id', by the orphan rule" \
		cratetime split -m "$OLDPWD/map.tsv"
}

@test "-w shows why, and an impl inside a method is no reason" {
	in_shop
	cratetime split -w app::web::serve,app::base::seed | awk '{ print $(NF - 1) }' |
		diff - <(printf '%s\n' symbol app::web::serve app::db::open app::base::seed)
	[ "$(cratetime split -w app::base,app::db)" = 'app::base does not need app::db.' ]
}

@test "-u shows the use of dependencies" {
	units 'app/lib|lib|db/lib|10|10' 'db/lib|lib||100|100'
	symbols 'app::run|function|10' 'db::hex|function|25' 'db::engine|function|75'
	edges 'app::run|db::hex'
	[ "$(cratetime split -u r | sed -n 2p | xargs)" = 'app/lib db/lib 100 ms 1 25.0% db::hex' ]
}

@test "misuse and failures show nothing" {
	diamond
	refuses 2 "cratetime: option '-w' takes FROM,TO, not 'app'" cratetime split -w app r
	refuses 2 "cratetime: option '-j' takes a number of jobs, not '0'" cratetime split -j 0 r
	refuses 1 "crate-split: r: no library or program of 'x' has symbols; record it with -p" cratetime split -p x r
}
