#!/usr/bin/env bats
# Who is charged for an instance, and for a query that several items need.
load helpers
load workspace

# Two own functions. Only f leads to the cycle of push and grow; both lead to alloc; none to lost.
small_graph() {
	table 'id|item|def|symbol|needs' '1|f|f|app::f|3 2' '2|g|g|app::g|6' '3|Vec::push::<A>|Vec::push|app|4' \
		'4|grow::<A>|grow|app|3 5' '5|alloc::<u8>|alloc|app|' '6|core::ptr::drop_in_place::<m::B<u8>>|drop|app::m::B|5' \
		'7|lost::<u8>|lost|app|' >instances.tsv
	table 'item|symbol|self_ms' 'f|app::f|1' 'g|app::g|2' 'Vec::push::<A>|app|10' 'grow::<A>|app|20' 'alloc::<u8>|app|100' \
		'core::ptr::drop_in_place::<m::B<u8>>|app::m::B|7' 'lost::<u8>|app|1000' >costs.tsv
}

@test "an instance goes to the item that alone reaches it, and is divided if several do" {
	small_graph
	instance-blame -s instances.tsv costs.tsv | pick symbol,self_ms,shared_ms | sed 's/\.000000//g' |
		is_table 'symbol|self_ms|shared_ms' 'app|1000|0' 'app::f|81|50' 'app::g|59|50'
}

@test "a symbol's callees are what no other way reaches, unless it is exported" {
	table 'id|item|def|symbol|needs|self_ms|exported' 'm|main|main|app::main|a b|1|0' 'a|a|a|app::a|c e|2|0' \
		'b|b|b|app::b|d|4|0' 'c|c|c|app::c|c d v|8|0' 'd|d|d|app::d||16|0' 'e|e|e|app::e||32|1' 'v|vec|vec|app||64|0' >graph.tsv
	instance-blame -s graph.tsv graph.tsv | pick symbol,callees_ms | sed 's/\.000000//' |
		is_table 'symbol|callees_ms' 'app::c|0' 'app::e|0' 'app::d|0' 'app::b|0' 'app::a|72' 'app::main|94'
}

@test "each instance has the call that leads to it, which is a drop only where no other does" {
	small_graph
	instance-blame instances.tsv costs.tsv | pick needed_by,shared,caller,call,steps | is_table \
		'needed_by|shared|caller|call|steps' 'app::f|0|f||0' 'app::g|0|g||0' 'app::f|0|f|Vec::push|1' \
		'app::f|0|f|Vec::push|2' 'app::f|1|f|Vec::push|3' 'app::g|0|g|drop of m::B|1' 'app|0|||'
}

@test "on random graphs, the charges are those of a search from each root" {
	for seed in 1 2 3 4 5 6; do
		awk -v seed=$seed 'BEGIN { srand(seed); print "id\titem\tdef\tsymbol\tneeds\tself_ms"
			for (i = 0; i < 60; i++)
				print i "\tf" i "\tf" i "\tapp" (i < 8 ? "::f" i : "") "\t" int(rand() * 60) " " int(rand() * 60) "\t840" }' >graph.tsv
		instance-blame -s graph.tsv graph.tsv | awk -F '\t' 'NR > 1 && $2 != "app" { print $2, $3 + 0, $4 + 0 }' | sort >found
		awk -F '\t' 'function visit(root, node,    next_nodes, k) {
				if ((root, node) in seen) return
				seen[root, node]; needers[node]++
				split(needs[node], next_nodes, " ")
				for (k = 1; k <= 2; k++) if (next_nodes[k] >= 8) visit(root, next_nodes[k])
			}
			NR > 1 { needs[$1] = $5 }
			END { for (root = 0; root < 8; root++) visit(root, root)
				for (root = 0; root < 8; root++) {
					all = shared = 0
					for (node in needers) if ((root, node) in seen) { all += 840 / needers[node]; shared += needers[node] > 1 ? 840 / needers[node] : 0 }
					print "app::f" root, all, shared
				} }' graph.tsv | diff - found
	done
}

@test "a table without the graph's columns, or that needs what it lacks, is refused" {
	table 'id|item|def|symbol|needs' '1|f|f|app::f|2.0' >graph.tsv
	refuses 1 "instance-blame: graph.tsv: no row has the id '2.0', which another needs; spell it as there" \
		instance-blame graph.tsv graph.tsv
	table 'item|symbol' >costs.tsv
	refuses 1 "instance-blame: costs.tsv:1: no column 'id'; add it to the header, which has: item, symbol" \
		instance-blame costs.tsv costs.tsv
}

@test "a recording follows calls, vtables and drop glue, optimised or not" {
	library 'use std::collections::{BTreeMap, BinaryHeap};' \
		'pub fn map(n: u16) -> usize { let mut all = BTreeMap::new(); all.insert(n, n); all.len() }' \
		'pub fn shown(heap: BinaryHeap<i16>) -> Box<dyn std::fmt::Debug> { Box::new(heap) }' \
		'pub fn one(all: &mut [i8]) { all.sort() }' 'pub fn two(all: &mut [i8]) { all.sort(); all.reverse() }'
	for profile in dev release; do
		cratetime record -o r -- build --profile $profile 2>log
		tsv-pick -w needed_by=app::map -w shared=0 -c call r/mono.tsv | grep -q 'BTreeMap::insert$'
		tsv-pick -w needed_by=app::shown -c def r/mono.tsv | grep -q 'BinaryHeap as core::fmt::Debug>::fmt$'
		tsv-pick -w symbol=app::one r/symbols.tsv | pick backend_ms,shared_ms | awk 'NR == 2 { exit !($2 > 0.8 * $1) }'
		holds "$(tsv-pick -w symbol=app r/symbols.tsv | total_ns backend_ms) < 0.1 * $(total_ns backend_ms <r/symbols.tsv)"
		why-needs app::map BTreeMap::insert r | pick step,link,symbol | is_table 'step|link|symbol' '0||app::map' '1|instantiates|'
		why-needs app::one BTreeMap::insert r | pick step | is_table step
	done
}

# Prints a library in which the functions $1 and $2 need one slow proof.
shared_proof() {
	sed '/^fn check_depth/,$d' "$FIXTURES/planted/trait/src/main.rs"
	printf 'pub fn %s() { require::<Four<Four<Four<Four<Zero>>>>>() }\n' "$@"
}

@test "a proof that two items need is shared, whichever comes first, and is advised on as one" {
	library
	for order in 'alpha omega' 'omega alpha'; do
		# shellcheck disable=SC2086
		shared_proof $order >src/lib.rs
		cratetime record -o r -- check 2>log
		tsv-pick -d frontend_ms -n 2 r/symbols.tsv | pick symbol,frontend_ms,shared_ms >top.tsv
		pick symbol <top.tsv | sort | is_table app::alpha app::omega symbol
		awk 'NR > 1 && $3 < 0.9 * $2 { exit 1 }' top.tsv
		cratetime advise -f tsv r | tsv-pick -w remedy=item >advice.tsv
		pick advice <advice.tsv | cut -d : -f 1 | is_table advice 'Shorten the proof of Balanced in app/check'
		grep app::alpha advice.tsv | grep -q app::omega
	done
}

@test "a derive's expansion goes to the impls that it made, whatever they are called" {
	package . app '[workspace]' '[dependencies]' 'maker.path = "maker"'
	package maker maker '[lib]' 'proc-macro = true'
	put maker/src/lib.rs '#[proc_macro_derive(Slow)] pub fn slow(_: proc_macro::TokenStream) -> proc_macro::TokenStream {' \
		'std::thread::sleep(std::time::Duration::from_millis(300));' \
		'"impl Default for Row { fn default() -> Self { Row } }".parse().unwrap() }'
	put src/lib.rs '#[derive(Clone, maker::Slow)]' 'pub struct Row;'
	cratetime record -o r 2>log
	tsv-pick -w unit=app/lib r/symbols.tsv | tsv-sum -k derive,line -n 1 frontend_ms >top.tsv
	pick derive,line <top.tsv | is_table 'derive|line' 'Slow|2'
	holds "$(total_ns frontend_ms <top.tsv) > 250e6"
}
