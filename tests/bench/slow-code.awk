# awk -v CASE=NAME [-v FIXED=1] -f slow-code.awk: prints a library that is slow to compile for one
# reason, or the same with the usual fix. Each is written after the public report that it names.
# Without CASE it lists the names.

# unicode-rs/unicode-normalization#34
function huge_match(    i) {
	if (FIXED) {
		print "pub fn fold(c: u32) -> Option<&'static [u32]> { let _ = c; None }"
		return
	}
	print "pub fn fold(c: u32) -> Option<&'static [u32]> { match c {"
	for (i = 0; i < 12000; i++)
		print 3 * i " => Some(&[" i ", " i + 7 "]),"
	print "_ => None } }"
}

# rust-lang/rust#100164
function tuple_match(    a, b) {
	printf "#[derive(Clone, Copy)] pub enum Value {"
	for (a = 0; a < 100; a++)
		printf " V%d(u32),", a
	print " }"
	if (FIXED) {
		print "impl Value { fn get(self) -> u32 { match self {"
		for (a = 0; a < 100; a++)
			print "Value::V" a "(x) => x,"
		print "} } }\npub fn join(a: Value, b: Value) -> u32 { a.get() + b.get() }"
		return
	}
	print "pub fn join(a: Value, b: Value) -> u32 { match (a, b) {"
	for (a = 0; a < 100; a++)
		for (b = 0; b < 100; b++)
			print "(Value::V" a "(x), Value::V" b "(y)) => x + y,"
	print "} }"
}

# pyrossh/rust-embed#15
function byte_literal(    i) {
	printf "pub fn page() -> Vec<u8> { "
	if (FIXED) {
		print "include_bytes!(\"lib.rs\").to_vec() }"
		return
	}
	print "Vec::from(["
	for (i = 0; i < 400000; i++)
		printf "%d,%s", i * 7 % 251, i % 30 ? "" : "\n"
	print "]) }"
}

# rust-lang/rust#134404
function struct_table(    i) {
	print "pub struct Name { pub code: u32, pub text: std::borrow::Cow<'static, str> }"
	if (FIXED) {
		print "pub static NAMES: &[u8] = include_bytes!(\"lib.rs\");"
		return
	}
	print "pub static NAMES: &[Name] = &["
	for (i = 0; i < 15000; i++)
		print "Name { code: " i ", text: std::borrow::Cow::Borrowed(\"name " i "\") },"
	print "];"
}

# znxftw/rudim#105
function const_sieve() {
	print "#![allow(long_running_const_eval)]"
	print "pub const fn sieve() -> [u8; 120000] { let (mut t, mut i) = ([0; 120000], 2);"
	print "while i < t.len() { let mut k = 2 * i; while k < t.len() { t[k] = 1; k += i; } i += 1; } t }"
	print FIXED ? "pub static COMPOSITE: std::sync::LazyLock<[u8; 120000]> = std::sync::LazyLock::new(sieve);" \
		: "pub static COMPOSITE: [u8; 120000] = sieve();"
}

# Cydhra/vers#37
function const_in_users(    i) {
	print "pub " (FIXED ? "static" : "const") " TABLE: &[u8] = &[7; 6_000_000];"
	for (i = 0; i < 64; i++)
		print "pub mod m" i " { pub fn at(i: usize) -> u8 { crate::TABLE[i + " i "] } }"
}

# pliron-org/pliron#152
function generic_body(    i) {
	print FIXED ? "fn parse<T: std::fmt::Debug>(op: T, text: &str) -> usize { inner(&op, text) }\n" \
		"fn inner(op: &dyn std::fmt::Debug, text: &str) -> usize {" \
		: "fn parse<T: std::fmt::Debug>(op: T, text: &str) -> usize {"
	print "let mut n = 0;"
	for (i = 0; i < 12; i++)
		print "n += text.split(',').map(|s| format!(\"{op:?}{s}" i "\")).filter(|s| s.len() > " i ").collect::<Vec<_>>().len();"
	print "n }"
	for (i = 0; i < 40; i++)
		print "#[derive(Debug)] pub struct Op" i "; pub fn parse" i "(text: &str) -> usize { parse(Op" i ", text) }"
}

# serenity-rs/poise#71
function builder_closures(    i) {
	print "pub fn reply(build: impl FnOnce(&mut String) + Send + 'static) -> String {"
	if (FIXED)
		print "send(Box::new(build)) }\nfn send(build: Box<dyn FnOnce(&mut String) + Send>) -> String {"
	print "std::thread::spawn(move || { let mut text = String::new(); build(&mut text); text }).join().unwrap() }"
	for (i = 0; i < 250; i++)
		print "pub fn command" i "() -> String { reply(|text| text.push_str(\"" i "\")) }"
}

# rust-lang/rust#43367
function always_inlined(    i, k) {
	print "pub struct State([u64; 16]);\nimpl State {"
	print (FIXED ? "#[inline]" : "#[inline(always)]") " fn mix(&mut self, key: u64) {"
	for (k = 0; k < 32; k++)
		print "self.0[" k % 16 "] = (self.0[" (k * 5 + 1) % 16 "] ^ key).wrapping_add(" k ").rotate_left(" k + 1 ");"
	print "} }"
	for (i = 0; i < 60; i++) {
		printf "pub fn hash%d(s: &mut State) {", i
		for (k = 0; k < 40; k++)
			printf " s.mix(%d);", i * 40 + k
		print " }"
	}
}

# seanmonstar/warp#507
function chained_routes(    i) {
	print "#![recursion_limit = \"8192\"]\nuse std::future::Future;"
	print "pub trait Filter: Clone + Send + 'static { fn call(&self, path: u32) -> impl Future<Output = Option<u32>> + Send; }"
	print "#[derive(Clone)] pub struct Route<const N: u32>;"
	print "impl<const N: u32> Filter for Route<N> { async fn call(&self, path: u32) -> Option<u32> { (path == N).then_some(N) } }"
	print "#[derive(Clone)] pub struct Or<A, B>(A, B);"
	print "impl<A: Filter + Sync, B: Filter + Sync> Filter for Or<A, B> { async fn call(&self, path: u32) -> Option<u32> {"
	print "match self.0.call(path).await { None => self.1.call(path).await, found => found } } }"
	print "type Answer = std::pin::Pin<Box<dyn Future<Output = Option<u32>> + Send>>;"
	print "#[derive(Clone)] pub struct Boxed(std::sync::Arc<dyn Fn(u32) -> Answer + Send + Sync>);"
	print "impl Filter for Boxed { fn call(&self, path: u32) -> impl Future<Output = Option<u32>> + Send { (self.0)(path) } }"
	print "fn boxed(f: impl Filter + Sync) -> Boxed {"
	print "Boxed(std::sync::Arc::new(move |path| { let f = f.clone(); Box::pin(async move { f.call(path).await }) })) }"
	print "pub fn routes() -> Boxed { let all = Route::<0>;"
	for (i = 1; i < 600; i++)
		print FIXED && i % 10 == 0 ? "let all = boxed(Or(all, Route::<" i ">));" : "let all = Or(all, Route::<" i ">);"
	print "boxed(all) }"
}

BEGIN {
	if (CASE == "huge-match") huge_match()
	else if (CASE == "tuple-match") tuple_match()
	else if (CASE == "byte-literal") byte_literal()
	else if (CASE == "struct-table") struct_table()
	else if (CASE == "const-sieve") const_sieve()
	else if (CASE == "const-in-users") const_in_users()
	else if (CASE == "generic-body") generic_body()
	else if (CASE == "builder-closures") builder_closures()
	else if (CASE == "always-inlined") always_inlined()
	else if (CASE == "chained-routes") chained_routes()
	else
		print "huge-match tuple-match byte-literal struct-table const-sieve const-in-users generic-body " \
			"builder-closures always-inlined chained-routes"
}
