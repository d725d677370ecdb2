#!/usr/bin/env bats
load helpers

setup_file() {
	export SHOP=$BATS_FILE_TMPDIR/shop NAMES=$BATS_FILE_TMPDIR/names.tsv
	compile_profiled "$FIXTURES/shop.rs" "$SHOP" default,args,query-cache-hit -Zspan-free-formats
	mmprof-dump -n "$SHOP.mm_profdata" >"$NAMES"
}

@test "closures and members of impls fold, in both spellings" {
	table owner 'app::db::{{impl}}[1]::query' 'app::run::{{closure}}::{{closure}}[1]' \
		'app::db::_[7]::{{impl}}::deserialize' 'app::db::_#7::{impl#0}::f::{impl#2}::g' \
		'app::{impl#2}::f::{closure#0}' 'app::Pair::{{constructor}}' | defpath-norm | pick symbol |
		is_table symbol 'app::db::{{impl}}[1]' app::run 'app::db::_[7]::{{impl}}' \
			'app::db::_[7]::{{impl}}' 'app::{{impl}}[2]' app::Pair
}

@test "-c rewrites in place, and -l drops the standard library" {
	table 'from|to|n' 'a::f::{{closure}}|a::{{impl}}::g|1' 'a::f|core::fmt::Debug|2' 'a::f|stdx::g|3' |
		defpath-norm -l -c from,to | is_table 'from|to|n' 'a::f|a::{{impl}}|1' 'a::f|stdx::g|3'
}

@test "with names, fields, variants and nested items fold, and no owner is the crate" {
	table 'owner|n' 'shop::stock::Item::name|1' 'shop::stock::State::Held::0|2' 'shop::money::Rate::doubled|3' \
		'shop::till::later::{{impl}}::get|4' '|5' 'other::Type::field|6' | defpath-norm -n "$NAMES" |
		pick symbol | is_table symbol shop::stock::Item shop::stock::State shop::money::Rate \
		shop::till::later shop other::Type::field
}

@test "each of the crate's own mono items lands on the symbol whose code it is" {
	monoparse "$SHOP.mono" | tsv-pick -c item,owner=def | defpath-norm -o -n "$NAMES" |
		tsv-lookup symbol=path name "$NAMES" | pick item,name >placed
	table '<&u32 as money::Rate>::percent|impl<R> Rate for &R' \
		'<u32 as money::Rate>::percent|impl Rate for u32' '<u32 as money::Rate>::doubled|trait Rate' \
		'<money::Cents as std::convert::From<u16>>::from|impl From<u16> for Cents' \
		'<money::Cents as std::convert::From<u8>>::from|impl From<u8> for Cents' \
		"<stock::Shelf<'_, u8> as std::fmt::Debug>::fmt|impl<T> Debug for Shelf<'_, T>" \
		"stock::Shelf::<'_, u8>::first|impl<T> Shelf<'_, T>" \
		'money::_::<impl std::default::Default for money::Cents>::default|impl Default for Cents' \
		'<{closure@till::later::{closure#0}} as std::ops::FnOnce<()>>::call_once|fn later' \
		'<fn(u8) -> stock::State {stock::State::Held} as std::ops::FnMut<(u8,)>>::call_mut|enum State' \
		'till::later::Local::get|fn later' 'till::wait::{closure#0}::{closure#0}|fn wait' \
		'<u8 as std::convert::Into<money::Cents>>::into|crate shop' | sort >expected
	sort -u placed | comm -13 - expected | diff /dev/null -
	grep 'ptr::drop_[a-z_]*::<stock::Item>' placed | cut -f 2 | is_table 'struct Item'
}

@test "of several inherent impls, the one that has the method is found" {
	table owner stock::Item::new stock::Item::taxed 'till::<impl stock::Item>::is_free' |
		defpath-norm -n "$NAMES" | pick symbol |
		is_table symbol 'shop::stock::{{impl}}' 'shop::stock::{{impl}}[1]' 'shop::till::{{impl}}'
}

@test "-w names the own symbol that another crate's generic was instantiated with" {
	table 'item|owner' 'std::vec::Vec::<stock::State>::push|v' 'std::vec::Vec::<u8>::push|v' \
		'std::boxed::Box::<{closure@till::later::{closure#0}}>::new|b' | defpath-norm -o -w -n "$NAMES" |
		pick symbol,cause | is_table 'symbol|cause' 'shop|shop::stock::State' 'shop|' 'shop|shop::till::later'
}

@test "a function keeps its cost where a module has its name" {
	echo 'pub mod copy { pub fn inner() {} } pub fn copy() { (|| ())() }' >twin.rs
	compile_profiled twin.rs twin default,args
	mmprof-dump -n twin.mm_profdata >names.tsv
	mmprof-dump -g kind,label,owner twin.mm_profdata | tsv-pick -w kind=Query -w label=mir_built |
		defpath-norm -n names.tsv |
		pick symbol | sort -u | is_table symbol twin::copy twin::copy::inner
}

@test "each unit has its own names" {
	table 'unit|path|symbol_kind' 'lib|a::x|module' 'lib|a::x::y|function' 'bin|a::x|struct' >names.tsv
	table 'unit|owner' 'lib|a::x::y' 'bin|a::x::y' | defpath-norm -n names.tsv | pick symbol |
		is_table symbol a::x::y a::x
	table owner a::x >costs.tsv
	refuses 1 "defpath-norm: costs.tsv:1: the names are of several units, so this table needs a column 'unit'" \
		defpath-norm -n names.tsv costs.tsv
}
