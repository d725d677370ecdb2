#!/usr/bin/env bats
load helpers

# Prints the column $1 that llparse gives to functions with the other arguments as their symbols.
column_for() {
	local column=$1
	shift
	printf 'define void @"%s"() {\n  ret void\n}\n' "$@" | llparse | pick "$column" | sed 1d
}

# Prints the names, or with "def" the definitions, in the Rust source on stdin under one mangling.
compiled() {
	RUSTC_BOOTSTRAP=1 rustc -Zunstable-options -Csymbol-mangling-version="$1" --edition 2021 \
		--crate-name a --crate-type lib --emit=llvm-ir -o "$1.ll" -A warnings - &&
		llparse "$1.ll" | pick "$2" | sed 1d | sort
}

@test "legacy names lose their escapes and their hash" {
	# shellcheck disable=SC2016
	column_for name '_ZN1a4main17h0123456789abcdefE' '__ZN1a1fE' \
		'_ZN36_$LT$$RF$T$u20$as$u20$a..Show$GT$$C$4show17h0123456789abcdefE' \
		'_ZN1a9caf$ue9$s28_$u7b$$u7b$closure$u7d$$u7d$17h0123456789abcdefE' |
		is_table a::main a::f '<&T as a::Show>,::show' 'a::cafés::{{closure}}'
}

@test "ThinLTO's suffix goes, and others stay" {
	column_for name _ZN1a1fE.llvm.1234 _ZN1a1gE.cold.1 _RNvC1a1h.llvm.99 | is_table a::f a::g.cold.1 a::h
}

@test "what is not a Rust symbol stays as it is" {
	column_for name main _ZN1a1fEv _ZN9shortE _RNvC1a _RB_ Rain |
		is_table main _ZN1a1fEv _ZN9shortE _RNvC1a _RB_ Rain
}

@test "v0 names spell types and constants as the source does" {
	compiled v0 name >names <<-'END'
		fn t<T: ?Sized>() {}
		fn c<const N: i8, const B: bool, const C: char>() {}
		pub fn größe() {
			t::<(u8,)>();
			t::<&mut [[i32; 4]]>();
			t::<*const str>();
			t::<for<'x> unsafe extern "C" fn(&'x u8) -> !>();
			t::<dyn Iterator<Item = u8> + Send>();
			t::<dyn Fn(u8) -> u16>();
			c::<-3, true, '\n'>();
		}
	END
	diff - names <<-'END'
		a::c::<-3, true, '\n'>
		a::größe
		a::t::<&mut [[i32; 4]]>
		a::t::<(u8,)>
		a::t::<*const str>
		a::t::<dyn core::iter::traits::iterator::Iterator<Item = u8> + core::marker::Send>
		a::t::<dyn core::ops::function::Fn<(u8,), Output = u16>>
		a::t::<for<'a> unsafe extern "C" fn(&'a u8) -> !>
	END
}

@test "both manglings give the same definitions" {
	cat >source.rs <<-'END'
		pub struct Pair<T>(T, T);
		impl<T: Copy> Pair<T> { fn first(&self) -> T { (|| self.0)() } }
		pub trait Show { fn show(&self) {} fn size(&self) -> u8; }
		impl<T> Show for Pair<T> { fn size(&self) -> u8 { 2 } }
		mod elsewhere { impl<T> super::Show for [T] { fn size(&self) -> u8 { 0 } } }
		pub fn run(a: Pair<u8>, b: Pair<u32>) -> Pair<u8> {
			a.first(); b.first(); a.show(); b.size(); [1u8][..].size();
			a.into()
		}
	END
	compiled legacy def <source.rs >old.txt
	compiled v0 def <source.rs >new.txt
	diff old.txt new.txt
	grep 'a::\|Into' new.txt | uniq -c | sed 's/^ *//' | is_table '1 <[_] as a::Show>::size' \
		'1 <_ as core::convert::Into>::into' '1 <a::Pair as a::Show>::size' '4 a::Pair::first' \
		'1 a::Show::show' '1 a::run'
}

@test "back-references that double a name at every step are cut short" {
	local symbol
	symbol=$(awk 'function ref(at, digits) {
			digits = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
			return "B" substr(digits, int((at - 1) / 62) + 1, 1) substr(digits, (at - 1) % 62 + 1, 1) "_"
		}
		BEGIN {
			for (name = "INvC1a1fTuuE"; n++ < 60; last = start) {
				start = length(name)
				name = name "T" ref(last ? last : 8) ref(last ? last : 8) "E"
			}
			print "_R" name "E"
		}')
	[ "$(column_for name "${symbol:0:24}E")" = 'a::f::<((), ()), (((), ()), ((), ()))>' ]
	[ "$(column_for name "$symbol")" = "$symbol" ]
}

@test "a name that nests without end is left mangled" {
	local deep
	deep=_RINvC1a1f$(printf 'R%.0s' {1..5000})uE
	column_for name "$deep" _RNvB_1a | is_table "$deep" _RNvB_1a
}
