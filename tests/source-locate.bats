#!/usr/bin/env bats
load helpers

# Compiles src/lib.rs, and prints the name and file of each item.
files() {
	compile_profiled src/lib.rs lib default,args,query-cache-hit
	mmprof-dump -n lib.mm_profdata | source-locate lib.out/lib.d |
		tsv-pick -w symbol_kind!=module -w symbol_kind!=crate -c name,file | sed 1d | sort
}

@test "items are found through files, folders, inline modules, path attributes and cfg" {
	mkdir -p src/a src/b/inner 'src/odd place'
	cat >src/lib.rs <<-'EOF'
		mod a; mod b; // mod absent;
		const TEXT: &str = r#"mod c { " }"#;
		const BRACE: char = '}';
		#[cfg(any())] #[path = "unused.rs"] mod sys;
		#[cfg(all())] #[path = "odd place/real.rs"] mod sys;
		macro_rules! wrap { ($($item:item)*) => { $($item)* } }
		wrap! { mod wrapped; }
	EOF
	echo 'mod deep; mod tests { fn inline() {} }' >src/a.rs
	echo 'struct Deep; impl Deep {}' >src/a/deep.rs
	echo 'mod inner { mod leaf; }' >src/b/mod.rs
	echo 'fn leaf() {}' >src/b/inner/leaf.rs
	echo 'fn unused() {}' >src/unused.rs
	echo 'fn real() {}' >'src/odd place/real.rs'
	echo 'fn wrapped() {}' >src/wrapped.rs
	files | is_table 'const BRACE|src/lib.rs' 'const TEXT|src/lib.rs' 'fn inline|src/a.rs' \
		'fn leaf|src/b/inner/leaf.rs' 'fn real|src/odd place/real.rs' 'fn wrapped|src/wrapped.rs' \
		'impl Deep|src/a/deep.rs' 'struct Deep|src/a/deep.rs'
}

@test "a file is empty rather than wrong" {
	mkdir src
	cat >src/lib.rs <<-'EOF'
		fn here() {}
		include!("pasted.rs");
		macro_rules! declare { ($name:ident) => { mod $name; } }
		declare!(hidden);
	EOF
	echo 'fn pasted() {}' >src/pasted.rs
	echo 'fn hidden() {}' >src/hidden.rs
	files | is_table 'fn here|src/lib.rs' 'fn hidden|' 'fn pasted|'
}

@test "items and impls have their line, and a derived impl its derive" {
	mkdir src
	cat >src/lib.rs <<-'EOF'
		#[derive(Clone,
		    std::fmt::Debug)]
		pub struct A<T>(T);
		impl<T> A<T> { pub fn one() {} }
		#[cfg(any())] impl Default for A<u8> {}
		impl<T> A<T> { #[inline(always)] pub fn two() {} }
		impl<T> PartialEq for A<T> { fn eq(&self, _: &Self) -> bool { true } }
		macro_rules! eq { ($t:ty) => { impl Eq for $t {} } }
		eq!(A<u8>);
	EOF
	compile_profiled src/lib.rs lib default,args,query-cache-hit
	mmprof-dump -n lib.mm_profdata | source-locate lib.out/lib.d | tsv-pick -w symbol_kind!=crate -c name,line,derive,shape |
		sed 1d | sort | is_table 'impl Eq for A<u8>|||' 'impl<T> A<T>|4||' 'impl<T> A<T>|6||inline-always' \
		'impl<T> Clone for A<T>|3|Clone|' 'impl<T> Debug for A<T>|3|Debug|' 'impl<T> PartialEq for A<T>|7||' 'struct A|3||'
}

# shellcheck disable=SC2016
@test "-m reads rustc's table of macros, where wide numbers touch and a long name has its own line" {
	mkdir src
	echo 'macro_rules! each { () => {}; ($a:tt $($b:tt)*) => { each!($($b)*); } }' >src/lib.rs
	compile_profiled src/lib.rs lib default
	printf 'macro-stats %s\n' 'Macro Name      Uses   Lines  Avg Lines      Bytes  Avg Bytes' \
		'each!         10_507  1_706_383      162.4125_967_667   11_988.9' '$crate::a::very::long::name!' \
		'                   2          2        1.0         57       28.5' | source-locate -m lib.out/lib.d |
		is_table 'macro|uses|bytes|file|line|shape' 'each!|10507|125967667|src/lib.rs|1|recursive' 'name!|2|57|||'
}
