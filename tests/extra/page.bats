#!/usr/bin/env bats
# The page, in headless Chromium.
load ../helpers

# browse SCRIPT [OPTION...]: runs SCRIPT in page.html, and prints what it saw.
browse() {
	local options=(--headless --disable-gpu "--window-size=1300,900" "--user-data-dir=$PWD/browser")
	[ "$(id -u)" != 0 ] || options+=(--no-sandbox)
	{
		cat page.html
		echo '<script>' && cat "$ROOT/tests/extra/page.js" && echo "</script><script>$1</script>"
	} >driven.html
	timeout 120 chromium "${options[@]}" "${@:2}" --dump-dom "file://$PWD/driven.html" 2>/dev/null |
		sed -n '/^SEEN$/,/^END$/p' | sed '1d; $d; s/&lt;/</g; s/&gt;/>/g; s/&amp;/\&/g'
}

is_seen() {
	diff <(printf '%s\n' "$@") -
}

small_page() {
	table 'format|rustc|jobs|wall_ms|command' '1|1.95.0|2|5000|cargo build <b>' >build.tsv
	table 'unit|package|version|kind|deps|observed_start_ms|frontend_ms|cost_ms' \
		'core/lib|core|1.0.0|lib||0|1000|3000' 'side/lib|side|1.0.0|lib||0|100|500' \
		'app/lib|app|1.0.0|lib|core/lib|1000|2500|4000' >units.tsv
	table 'unit|symbol|symbol_kind|name|file|frontend_ms|metadata_ms|backend_ms' \
		'core/lib|core|crate|crate core|src/lib.rs|1000|0|2000' \
		'app/lib|app::db::pool::{{impl}}|impl|impl Tag for Vec<T>|src/db/pool.rs|1500|0|1500' \
		'app/lib|app::db::a|function|</script><img src=x onerror=alert(1)>|src/db.rs|600|0|0' \
		'app/lib|app::b|function|<!--<script>|src/lib.rs|400|0|0' >symbols.tsv
	cratetime report -f html . >page.html
}

@test "names stay text" {
	small_page
	browse "see('h1'); see('#rows td:first-child'); see('img, h1 b')" | is_seen 'cargo build <b> took 5.00 s' \
		'impl Tag for Vec<T>' '</script><img src=x onerror=alert(1)>' '<!--<script>'
}

@test "tables sort and filter" {
	small_page
	browse "click('#rows th button', 'Total'); see('#rows td:nth-child(2)')
		type('VEC pool'); see('#rows td:first-child'); see('#rows p')
		type(''); click('#tabs button', 'Units'); click('#rows th button', 'Unit'); see('#rows td:first-child')" |
		is_seen '400 ms' '600 ms' '3.00 s' 'impl Tag for Vec<T>' '1 of 1 row; 3.00 s in all' \
			app/lib core/lib side/lib
}

@test "the drill-down goes from crate to module to symbol, and back" {
	small_page
	browse "click('#children td button', 'app/lib'); click('#icicle button', 'pool'); see('#crumbs')
		see('#children td:first-child'); click('#crumbs button', 'db'); see('#children td:nth-child(2)')" |
		is_seen 'All crates › app/lib › db › pool · 3.00 s in 1 symbol' 'impl Tag for Vec<T>' '3.00 s' '600 ms'
}

@test "the top goes from a dependency to what it brings in, and from a symbol to its instances" {
	small_page
	table 'unit|package|kind|deps|observed_start_ms|frontend_ms|cost_ms|member' 'side/lib|side|lib||0|100|500|0' \
		'core/lib|core|lib|side/lib|100|1000|3000|0' 'app/lib|app|lib|core/lib|1100|2500|4000|1' >units.tsv
	table 'unit|item|def|backend_ms|needed_by|caller|call|steps' \
		'app/lib|core::sort::<u8>|core::sort|900|app::b|b|core::sort|1' >mono.tsv
	cratetime report -f html . >page.html
	browse "see('#dearest > p'); click('#dearest td button', 'core'); see('#dearest .card div div td:first-child')
		click('#dearest td button', '<!--'); see('#instances td', 2)" |
		is_seen 'The workspace is 53% of the work (4.00 s), and its dependencies 47% (3.50 s).' core/lib side/lib \
			core::sort '900 ms'
}

@test "the timeline shows the path, the rmeta points and a unit's needs, and zooms" {
	small_page
	browse "see('.path text'); seen.push(all('.path .rmeta').length, all('#charts .idle').length)
		click('.path g', 'app/lib'); see('#selection .chip', 1)
		drag(0.7, 0.9); see('.path text'); click('#unzoom', ''); seen.push(all('.path g').length)" |
		is_seen 'core/lib  ·  3.00 s' 'app/lib  ·  4.00 s' 2 1 core/lib 'app/lib  ·  4.00 s' 2
}

@test "the page follows the reader's light or dark" {
	small_page
	script='seen.push(getComputedStyle(document.body).backgroundColor)'
	browse "$script" --blink-settings=preferredColorScheme=1 | is_seen 'rgb(247, 246, 243)'
	browse "$script" --blink-settings=preferredColorScheme=0 | is_seen 'rgb(20, 22, 26)'
}

@test "a crate worth splitting gets the advice and a second timeline" {
	table 'format|rustc|jobs|wall_ms|command' '1|1.95.0|2|20000|cargo build' >build.tsv
	table 'unit|package|version|kind|deps|observed_start_ms|frontend_ms|cost_ms|member|crate' \
		'app/lib|app|1.0.0|lib||0|20000|20000|1|app' >units.tsv
	table 'unit|symbol|symbol_kind|name|file|frontend_ms|metadata_ms|backend_ms' >symbols.tsv
	table 'unit|from|to_unit|to' >edges.tsv
	for module in left right; do
		for i in $(seq 100); do
			table "app/lib|app::$module::f$i|function|fn f$i|src/$module.rs|100|0|0" >>symbols.tsv
			table "app/lib|app::$module::f$i|app/lib|app::$module::f$((i % 100 + 1))" >>edges.tsv
		done
	done
	cratetime report -f html . >page.html
	browse "see('#advice .chip', 1); seen.push(all('#charts .card').length)" | is_seen split 2
}

@test "2,000 units and 130,000 symbols are all there" {
	awk -v DIR=. -v UNITS=2000 -v SYMBOLS=130000 -f "$FIXTURES/large-recording.awk"
	cratetime report -f html . >page.html
	last=$(pick name <symbols.tsv | sed -n '$p')
	browse "seen.push(all('#charts svg')[1].querySelectorAll('g').length, all('#rows p')[0].textContent.split(';')[0])
		type('$last'); see('#rows td:first-child')" | is_seen 2000 '20 of 130,000 rows' "$last"
}

@test "a raw profile shows its compiler work and symbols, and no timeline" {
	compile_profiled "$FIXTURES/shop.rs" shop default,args
	cratetime report -f html shop.mm_profdata >page.html
	browse "see('nav a'); see('#tabs button')" | is_seen 'Inside the crates' Tables Symbols 'Compiler work'
}
