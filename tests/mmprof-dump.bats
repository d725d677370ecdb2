#!/usr/bin/env bats
# mmprof-dump on what the real rustc writes. A release that renames a query fails here.
# shellcheck disable=SC2154
load helpers

setup_file() {
	export SHOP=$BATS_FILE_TMPDIR/shop
	compile_profiled "$FIXTURES/shop.rs" "$SHOP" default,args,query-cache-hit,llvm
	mmprof-dump -n "$SHOP.mm_profdata" >"$SHOP.names.tsv"
}

# Prints "kind name" for what the symbol $1 needs within the crate.
needs() {
	mmprof-dump -r "$SHOP.mm_profdata" | defpath-norm -l -n "$SHOP.names.tsv" -c from,to |
		tsv-pick -w "from=$1" -w "to!=$1" | tsv-lookup to=path name "$SHOP.names.tsv" |
		pick edge_kind,name | sed 1d | sort -u
}

@test "grouping and the full dump agree to the nanosecond" {
	mmprof-dump "$SHOP.mm_profdata" | tsv-sum -k phase,owner,cgu self_ms | awk -F '\t' '$4 + 0' >summed
	mmprof-dump -g phase,owner,cgu "$SHOP.mm_profdata" | cut -f 1-3,5 | awk -F '\t' '$4 + 0' | diff summed -
	[ "$(wc -l <summed)" -gt 50 ]
}

@test "-n gives each item its kind, and each impl its header and anchors" {
	grep -v TrivialClone "$SHOP.names.tsv" | grep -v LIMIT | grep '^shop::money\|^path' |
		pick symbol_kind,name,anchors | sort | is_table \
		'const|const FREE|' 'const|const _|' \
		'impl|impl Clone for Cents|shop::money::Cents' 'impl|impl Copy for Cents|shop::money::Cents' \
		'impl|impl Debug for Cents|shop::money::Cents' 'impl|impl Default for Cents|shop::money::Cents' \
		'impl|impl From<u16> for Cents|shop::money::Cents' 'impl|impl From<u8> for Cents|shop::money::Cents' \
		'impl|impl Rate for u32|shop::money::Rate' 'impl|impl<R> Rate for &R|shop::money::Rate' \
		'module|mod money|' 'struct|struct Cents|' 'symbol_kind|name|anchors' 'trait|trait Rate|'
	grep -c "enum State\|type Items\|fn even\|impl<T> Debug for Shelf<'_, T>" "$SHOP.names.tsv" | is_table 4
}

@test "without cache hits an impl is named rightly or not at all" {
	compile_profiled "$FIXTURES/shop.rs" plain default,args
	mmprof-dump -n plain.mm_profdata | tsv-pick -w name!= -c path,name | sort >named
	pick path,name <"$SHOP.names.tsv" | sort | comm -13 - named | diff /dev/null -
	grep -q 'impl Debug for Item' named
}

@test "-r tells what a body names from the trait impls that it relies on" {
	needs shop::till::convert | is_table 'direct|struct Cents' 'impl|impl From<u8> for Cents'
	needs shop::till::even | is_table 'direct|fn odd'
	needs shop::stock::Items | is_table 'direct|struct Item'
	needs shop::till::show | is_table "direct|impl<T> Shelf<'_, T>" 'direct|struct Shelf' \
		"impl|impl<T> Debug for Shelf<'_, T>"
	needs 'shop::money::_::{{impl}}' | grep -c 'FREE\|struct Cents' | is_table 2
}

@test "-r does not take the impls that method lookup tried for references" {
	mmprof-dump -r "$SHOP.mm_profdata" | defpath-norm -n "$SHOP.names.tsv" -c from,to |
		tsv-pick -w from=shop::till::total -c to | sort -u >needed
	grep -c '^shop::stock::{{impl}}\(\[1\]\)\{0,1\}$' needed | is_table 2
	run -1 grep -F 'shop::till::{{impl}}' needed
}

@test "-r piped to scc finds the one cycle" {
	mmprof-dump -r "$SHOP.mm_profdata" | tsv-pick -w edge_kind=direct |
		defpath-norm -n "$SHOP.names.tsv" -c from,to | scc |
		tsv-pick -w size!=1 -c node | is_table node shop::till::even shop::till::odd
}

@test "a binary does not own the items of a library of its name" {
	echo 'pub fn helper() -> u8 { 1 }' >lib.rs
	echo 'pub fn run() -> u8 { app::helper() }' >app.rs
	rustc --crate-type lib --crate-name app -Cmetadata=library -o libapp-1.rlib lib.rs
	compile_profiled app.rs app default,args,query-cache-hit --extern app=libapp-1.rlib
	mmprof-dump -g owner app.mm_profdata | pick owner | grep 'run\|helper' | is_table app::run
	mmprof-dump -r app.mm_profdata | grep helper | is_table 'app::run|::app::helper|direct'
}

@test "a planted slow function owns the most" {
	{
		cat "$FIXTURES/shop.rs"
		echo 'pub fn slow() -> usize { let mut n = 0;'
		for i in {1..400}; do echo "n += [$i].iter().map(|x| x + 1).filter(|x| *x > 2).count();"; done
		echo 'n }'
	} >planted.rs
	compile_profiled planted.rs planted default,args --emit metadata
	mmprof-dump -g owner planted.mm_profdata | defpath-norm | tsv-pick -w symbol!= |
		tsv-sum -k symbol -n 1 self_ms | pick symbol | is_table symbol planted::slow
}

@test "a profile without args gives labels, and is refused for what it lacks" {
	compile_profiled "$FIXTURES/shop.rs" p default
	mmprof-dump -g label p.mm_profdata | grep -c '^mir_borrowck\|^codegen_module	' | is_table 2
	local remedy='which this profile lacks; profile again with -Zself-profile-events=default,args'
	for option in '-g owner' -n -r; do
		# shellcheck disable=SC2086
		refuses 1 "mmprof-dump: p.mm_profdata: $option needs the keys of queries, $remedy" \
			mmprof-dump $option p.mm_profdata
	done
	refuses 1 "mmprof-dump: p.mm_profdata: -g cgu needs the arguments of events, $remedy" \
		mmprof-dump -g cgu p.mm_profdata
}

@test "references are refused if the queries that show them were renamed" {
	sed 's/typeck/tipeck/g' "$SHOP.mm_profdata" >p
	refuses 1 'mmprof-dump: p: this rustc has renamed the queries that show references, so most would be missed; use a newer cratetime' \
		mmprof-dump -r p
}

@test "a real profile cut at any page, or within one, is refused" {
	local file=$SHOP.mm_profdata size at=8 length pages=0
	size=$(wc -c <"$file")
	while [ $at -lt "$size" ]; do
		length=$(od -An -tu1 -j $((at + 1)) -N 4 "$file" | awk 'NF { print $1 + 256 * ($2 + 256 * $3) }')
		for cut in $at $((at + 5 + length / 2)); do
			head -c "$cut" "$file" >p
			run -1 --separate-stderr mmprof-dump -g label p
			[[ $stderr = *'cut off'* && -z $output ]]
		done
		at=$((at + 5 + length)) pages=$((pages + 1))
	done
	[ $pages -gt 10 ]
}

@test "self time by label equals summarize's on the samples" {
	needs_samples
	for name in measureme-v9 toy-1.95 toy-1.97-nightly; do
		gunzip -c "$SAMPLES/profiles/$name.mm_profdata.gz" | mmprof-dump -g label | pick label,self_ms |
			awk '$NF + 0' | sort | diff - <(awk '$NF + 0' "$SAMPLES/profiles/$name.summary.tsv" | sort)
	done
	gunzip -c "$SAMPLES/profiles/measureme-v8.mm_profdata.gz" | mmprof-dump -g kind | pick kind,count |
		is_table 'kind|count' 'GenericActivity|6429' 'Query|2258' 'IncrementalResultHashing|2235'
}
