#!/usr/bin/env bats
load helpers

setup_file() {
	cd "$BATS_FILE_TMPDIR" || return
	cat >lib.rs <<-'END'
		pub fn twice<T: Copy>(x: T) -> (T, T) { (x, x) }
	END
	cat >app.rs <<-'END'
		pub static LIMIT: [u8; 640] = [7; 640];
		pub mod db {
		    pub struct Row;
		    impl Row { pub fn first(&self) -> u8 { (|| 1)() } }
		    impl Row { pub fn second(&self) -> (u8, u8) { app::twice(2) } }
		    pub trait Show { fn show(&self) {} }
		    impl<T> Show for T { fn show(&self) {} }
		}
		#[no_mangle] pub extern "C" fn plain() { db::Show::show(&db::Row); db::Show::show(&1u8) }
	END
	rustc --crate-type lib --crate-name app -Cmetadata=1 -Cextra-filename=-1 lib.rs
}

# The crate app, which uses another of its name.
compile() {
	rustc --edition 2021 --crate-type lib "$BATS_FILE_TMPDIR/app.rs" -Cextra-filename=-2 \
		--extern "app=$BATS_FILE_TMPDIR/libapp-1.rlib" -Csymbol-mangling-version=v0 "$@"
}

@test "each instance has its name, its definition and, if it is the crate's own, its path" {
	for flag in -Ccodegen-units=4 -Cincremental=cache; do
		compile $flag
		monoparse libapp-2.rlib | pick item_kind,item,def,defpath | sort | is_table \
			'fn|<db::Row as db::Show>::show|<_ as db::Show>::show|app::db::{{impl}}[2]::show' \
			'fn|<db::Row>::first|db::Row::first|app::db::{{impl}}::first' \
			'fn|<db::Row>::first::{closure#0}|db::Row::first|app::db::{{impl}}::first' \
			'fn|<db::Row>::second|db::Row::second|app::db::{{impl}}[1]::second' \
			'fn|<u8 as db::Show>::show|<_ as db::Show>::show|app::db::{{impl}}[2]::show' \
			'fn|app::twice::<u8>|app::twice|' 'fn|plain|plain|' 'item_kind|item|def|defpath' \
			'static|LIMIT|LIMIT|app::LIMIT'
	done
}

@test "sizes are readelf's, and codegen units are named as in the profile" {
	command -v readelf || skip 'readelf is not installed'
	RUSTC_BOOTSTRAP=1 compile -Cincremental=cache -Zself-profile=. -Zself-profile-events=default,function-args
	diff <(monoparse libapp-2.rlib | pick bytes | sed 1d | sort -n) \
		<(readelf -sW libapp-2.rlib | awk '$4 == "FUNC" || /LIMIT/ && $4 == "OBJECT" { print $3 }' | sort -n)
	diff <(monoparse libapp-2.rlib | pick cgu | sort -u) <(mmprof-dump -g cgu ./*.mm_profdata | pick cgu | grep . | sort -u)
	monoparse libapp-2.rlib | grep LIMIT | cut -f 6,7 | is_table '640|110'
}

@test "an instance needs what it calls, in any codegen unit" {
	compile -Cincremental=cache
	monoparse libapp-2.rlib >code.tsv
	tsv-pick -w 'item=<db::Row>::second' -c id=needs code.tsv | tsv-lookup id item code.tsv | pick item |
		is_table item 'app::twice::<u8>'
}

@test "-n lists the modules and the items that have code" {
	compile
	monoparse libapp-2.rlib | monoparse -n | pick path,symbol_kind,name | is_table 'path|symbol_kind|name' \
		'app|crate|crate app' 'app::LIMIT|const|const LIMIT' 'app::db|module|mod db' \
		'app::db::{{impl}}|impl|impl Row' 'app::db::{{impl}}[1]|impl|impl Row' \
		'app::db::{{impl}}[2]|impl|impl Show for Row'
}

@test "bitcode has no rows, and an archive that is cut off is refused" {
	compile -Clinker-plugin-lto
	monoparse libapp-2.rlib | is_table 'item_kind|item|def|defpath|cgu|bytes|size|exported|crates|data_bytes|id|needs'
	head -c 100 libapp-2.rlib >cut.rlib
	refuses 1 "monoparse: cut.rlib: 'cut.rlib' is damaged or cut off; compile it again" monoparse cut.rlib
}
