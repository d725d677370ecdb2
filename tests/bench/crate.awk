# awk -f crate.awk MODULES: a Rust library with derives, generics, closures and traits, to be profiled.
BEGIN {
	print "pub trait Weigh { fn weigh(&self) -> usize; }"
	for (i = 0; i < ARGV[1]; i++) {
		earlier = "crate::m" int(i / 2)
		print "pub mod m" i " {"
		print "use std::collections::BTreeMap;"
		print "#[derive(Debug, Clone, PartialEq, Default)]"
		print "pub struct Record { pub id: u64, pub name: String, pub tags: Vec<u16> }"
		print "#[derive(Debug, Clone)] pub enum Event { Added(Record), Dropped { id: u64 }, Idle }"
		print "impl crate::Weigh for Record { fn weigh(&self) -> usize { self.name.len() + self.tags.len() } }"
		print "pub fn heaviest<T: crate::Weigh>(all: &[T]) -> Option<&T> { all.iter().max_by_key(|x| x.weigh()) }"
		print "impl Record {"
		print "pub fn index(all: &[Self]) -> BTreeMap<u64, usize> { all.iter().map(|r| (r.id, r.tags.len())).collect() }"
		print "pub fn parse(text: &str) -> Result<Self, std::num::ParseIntError> {"
		print "let (id, name) = text.split_once(' ').unwrap_or((text, \"\"));"
		print "Ok(Self { id: id.parse()?, name: name.into(), ..Self::default() }) } }"
		print "pub fn apply(all: &mut Vec<Record>, event: Event) -> String { match event {"
		print "Event::Added(record) => all.push(record), Event::Dropped { id } => all.retain(|r| r.id != id),"
		print "Event::Idle => {} } format!(\"{:?}\", " earlier "::heaviest(all)) }"
		print "}"
	}
}
