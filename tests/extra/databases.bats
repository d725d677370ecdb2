#!/usr/bin/env bats
# Needs sqlite3, Miller, mawk, gawk, and Python's duckdb.
load ../helpers

@test "every table of a recording loads whole into the usual tools" {
	cp -R "$ROOT/tests/demo" demo
	cat "$FIXTURES/shop.rs" - >>demo/value/src/lib.rs <<-'EOF'
		pub struct Odd<const C: char>;
		impl<const C: char> Odd<C> { #[inline(never)] pub fn get() -> char { C } }
		pub fn odd() -> [char; 3] { [Odd::<'"'>::get(), Odd::<'\t'>::get(), Odd::<'\\'>::get()] }
	EOF
	sed -i '/^\/\/! One of each/d' demo/value/src/lib.rs
	# A table without rows gives these tools nothing to count, so features.tsv needs one.
	printf '[features]\nodd = []\n' >>demo/value/Cargo.toml
	sed -i '/^value/s/ }/, features = ["odd"] }/' demo/parse/Cargo.toml
	cratetime -C demo record -i -o "$PWD/r" -- build --release 2>/dev/null
	grep -q "Odd<'\\\\\\?\"'>" r/mono.tsv
	local expected
	for table in r/*.tsv; do
		expected="$(($(wc -l <"$table") - 1)) $(head -n 1 "$table" | awk -F '\t' '{ print NF }')"
		{
			for awk in mawk gawk; do
				# shellcheck disable=SC2016
				$awk -F '\t' 'NR > 1 { rows[NF]++ } END { for (width in rows) print rows[width], width }' "$table"
			done
			# shellcheck disable=SC2016
			mlr --itsv --onidx put -q '@rows = NR; @width = NF; end { print @rows . " " . @width }' "$table"
			sqlite3 :memory: '.mode tabs' ".import $table t" \
				"select (select count(*) from t) || ' ' || count(*) from pragma_table_info('t')"
			python3 -c 'import duckdb, sys; print(*duckdb.read_csv(sys.argv[1], sep="\t", header=True).shape)' "$table"
		} 2>&1 | diff - <(yes "$expected" | head -n 5)
	done
}
