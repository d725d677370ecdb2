#!/usr/bin/env bats
# What all readers of tables share, and the small tools that pick, look up and show.
load helpers

# Checks that the bytes given to printf read as one clean table.
reads_clean() {
	# shellcheck disable=SC2059
	printf "$1" | tsv-sum -k unit cost_ms | is_table 'unit|cost_ms' 'b, c|20.000000' 'a|1.500000'
}

@test "tables read alike however they were saved" {
	reads_clean 'unit\tcost_ms\na\t1.5\nb, c\t20'
	reads_clean '\xef\xbb\xbfunit\tcost_ms\r\na\t1.5\r\nb, c\t20\r\n'
	reads_clean 'unit\tcost_ms\ra\t1.5\rb, c\t20\r'
	reads_clean '\nunit\tcost_ms\n\na\t1.5\n\t\nb, c\t20\n\n'
	reads_clean 'Cost MS\tUNIT\n1.5\ta\n2e+01\tb, c\n'
	reads_clean 'Build of March, second try\t\n\nunit\tcost_ms\t\na\t1.5\t\nb, c\t20\t\n'
	reads_clean '"unit","cost_ms"\na,1.5\n"b, c",20\n'
	reads_clean 'sep=;\nunit;cost_ms\na;1,5\nb, c;20\n'
	reads_clean 'unit \t cost_ms\n a\t1.5 \n"b, c"\t20\n'
}

@test "a tool that needs no column finds the header too" {
	printf 'Build of March\n\nsep=;\nUnit;Cost ms\na;1\n' | tsv-pick | is_table 'unit|cost_ms' 'a|1'
	table 'item' 'HashMap<K, V>' | tsv-pick | is_table 'item' 'HashMap<K, V>'
	refuses 1 'tsv-pick: stdin:1: no line looks like a header; name a lone column with one word' \
		tsv-pick <<<'Cost ms'
	refuses 1 'tsv-pick: stdin:1: no line looks like a header; name a lone column with one word' \
		tsv-pick <<<$'Cost ms\n1\n2'
}

@test "rows are ranked as sort(1) ranks them, however many tie and however alike their names" {
	for seed in 1 2 3; do
		awk -v seed=$seed 'BEGIN {
			srand(seed)
			print "n\tname"
			for (i = 0; i < 3000; i++) {
				name = substr("a::long::shared::prefix::", 1, int(rand() * 26))
				for (left = int(rand() * 12); left >= 0; left--) name = name substr("ab~\303", 1 + int(rand() * 4), 1)
				print int((rand() - 0.5) * 100 ^ seed) "\t" name
			}
		}' | sed 's/^-0/0/' >t
		tsv-pick -d n t | sed 1d | diff - <(sed 1d t | sort -t $'\t' -k 1,1nr -k 2)
	done
}

@test "a repeated header is skipped, in a stream or in a second file" {
	table 'k|n' 'a|1' >t
	cat t t | tsv-sum -k k n - t | is_table 'k|n' 'a|3'
}

@test "what could be misread is refused with its place and cause" {
	refused() {
		# shellcheck disable=SC2059
		printf "$1" >t
		refuses 1 "tsv-sum: t$2" tsv-sum -k k n t
	}
	refused '' ': empty input; a table starts with a header, even if it has no rows'
	refused 'k\tm\n' ":1: no column 'n'; add it to the header, which has: k, m"
	refused 'k\tn\tK\n' ":1: two columns are named 'k'; rename one"
	refused 'k\tn\na\t1\nn\tk\n' ':3: this header has the columns of t:1 in another order; give them one order'
	refused 'a\t1\nk\tn\n' ':1: a row stands above the header on line 2; keep the header first'
	refused 'k\tn\na\n' ':2: the row has 1 field and the header 2; give each column one'
	refused 'k\tn\n"a\t1\n' ':2: a field opens a double quote and does not close it on this line'
	refused 'k\tn\na\t12x\n' ":2: n '12x' is not a number; write digits, with a point before any decimals"
	refused 'k\tn\na\t1,234\n' ":2: n '1,234' may have a decimal comma or a thousands separator; write a point, or no comma"
	refused 'k\tn\na\t1e13\n' ":2: n '1e13' is too large; the limit is 12 digits before the point"
	refused '\xff\xfek\0\t\0n\0\n\0' ':1: the file is UTF-16; save it as UTF-8'
	refused 'k\tn\ra\t1\n' ':1: line ends are mixed; save them all as LF or CRLF'
	refused 'k\tn\na\t1\nTOTAL\t1\n' ":3: 'TOTAL' looks like a row of totals; remove it"
}

@test "a closed pipe ends a tool silently, and a full disk does not" {
	awk 'BEGIN { print "k"; for (i = 0; i < 200000; i++) print i }' >t
	run -0 sh -c 'tsv-pick t | head -n 1'
	[ "$output" = k ]
	[ -w /dev/full ] || return 0
	refuses 1 'tsv-pick: stdout: No space left on device' sh -c 'tsv-pick t >/dev/full'
}

@test "tsv-pick chooses, renames, orders and limits" {
	table 'k|n|note' 'a|2|x' 'b|10|x' 'c||x' 'd|7|y' >t
	tsv-pick -c count=n,k -w note=x -d n t | is_table 'count|k' '10|b' '2|a' '|c'
	tsv-pick -w n!= -a n -n 2 t | is_table 'k|n|note' 'a|2|x' 'd|7|y'
	refuses 2 "tsv-pick: option '-w' needs COLUMN=VALUE or COLUMN!=VALUE, not 'k'" tsv-pick -w k t
}

@test "tsv-lookup appends or replaces columns by key" {
	table 'unit|path|name|file' 'u|a|fn a|a.rs' 'v|a|other|b.rs' >names
	table 'unit|symbol|file' 'u|a|old' 'u|b|old' | tsv-lookup unit,symbol=path title=name,file names |
		is_table 'unit|symbol|file|title' 'u|a|a.rs|fn a' 'u|b||'
}

@test "tsv-show aligns, and gives times their units" {
	table 'name|cost_ms|share' 'größe|1234.5|0.256' 'b|0.5|' | COLUMNS='' tsv-show -t Costs: | is_table '' \
		Costs: '  name      cost  share' '  größe   1.23 s  25.6%' '  b      0.50 ms'
	table 'unit|cost_ms' 'a|61000' | tsv-show -f '{unit} took {cost_ms}.' | is_table 'a took 61.0 s.'
	table 'unit' | tsv-show -t Nothing: | diff /dev/null -
}

@test "tsv-show shortens names to the width, and never makes two alike" {
	awk 'BEGIN { print "name\tn"; for (i = 100; i < 160; i++) printf "%040d%d%040d\t1\n", 0, i, 0 }' |
		COLUMNS=30 tsv-show >shown
	[ "$(sort -u shown | wc -l)" -eq 61 ]
	sed 's/…/./' shown | awk '{ print length($0) <= 30 }' | sort -u | is_table 1
}

@test "a recording that went through a spreadsheet gives the same reports" {
	mkdir clean saved
	table 'format|rustc|jobs|wall_ms|command' '1|1.95.0|2|900.5|cargo build' >clean/build.tsv
	table 'unit|kind|deps|observed_start_ms|frontend_ms|cost_ms|profiler_ms' 'a|lib||0|100|400.5|9.5' \
		'b|lib|a|100|200|800.5|9.5' >clean/units.tsv
	table 'unit|symbol|file|frontend_ms|backend_ms' 'a|a::f|a.rs|50|100' >clean/symbols.tsv
	for name in build units symbols; do
		printf '\xef\xbb\xbfAs of Monday\r\n' >saved/$name.tsv
		sed -E '1y/fu/FU/; s/([0-9]0|9)\.5/\1,5/g; s/^1\t1.95.0\t2/1,0\t1.95.0\t2/; s/\t/;/g; s/$/\r/' \
			clean/$name.tsv >>saved/$name.tsv
	done
	for subcommand in report validate; do
		cratetime $subcommand clean >expected
		cratetime $subcommand saved | diff expected -
	done
}

@test "unit-pick reads its flags as numbers" {
	table 'unit|package|version|kind|member|startup_ms|cost_ms|start_ms|finish_ms|critical' \
		'a|a|1|lib|1.0|1|5|0|5|0.0' | unit-pick | is_table 'unit|cost_ms' 'a|5.000000'
}
