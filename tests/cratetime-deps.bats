#!/usr/bin/env bats
# cratetime deps, and dep-cost beneath it.
load helpers
load workspace

# app has web for its feature serve, and json. Both need util; only web needs net, and tls for its default.
recording() {
	mkdir r
	table 'format|jobs' '1|1' >r/build.tsv
	table 'unit|package|version|deps|frontend_ms|cost_ms|member|root|features' 'util/lib|util|1.0.0||0|10|0|0|' \
		'net/lib|net|1.0.0|util/lib|0|200|0|0|' 'tls/lib|tls|1.0.0||0|3000|0|0|' \
		'web/lib|web|1.0.0|net/lib,tls/lib|0|400|0|0|default,https,log' 'json/lib|json|1.0.0|util/lib|0|50|0|0|' \
		'app/lib|app|1.0.0|web/lib,json/lib|0|1000|1|1|serve' "$@" >r/units.tsv
	table 'unit|feature|dep|dep_feature' 'app/lib|serve|web/lib|' 'app/lib||web/lib|default' \
		'web/lib|default|web/lib|'{https,log} 'web/lib|https|tls/lib|' >r/features.tsv
}

deps() {
	cratetime deps -f tsv r | pick "$1" | sed 's/\.000000//g'
}

@test "each dependency and feature has what only it brings in" {
	recording
	deps member,dependency,feature,units,work_ms,saves_ms,brings | is_table \
		'member|dependency|feature|units|work_ms|saves_ms|brings' 'app||serve|3|3600|3600|tls/lib,web/lib,net/lib' \
		'app|web||3|3600|3600|tls/lib,web/lib,net/lib' 'app|web|default|1|3000|3000|tls/lib' \
		'app|web|https|1|3000|3000|tls/lib' 'app|json||1|50|50|json/lib' 'app|web|log|0|||'
	deps dependency,feature,why | grep -qx 'web		for app/serve'
}

@test "what two members share goes only with both" {
	recording 'cli/lib|cli|1.0.0|json/lib|0|100|1|1|'
	deps member,dependency,partial,work_ms,why | grep json | is_table '(all)|json|0|50|asked for in Cargo.toml' \
		'app|json|1|0|also needed by cli' 'cli|json|1|0|also needed by app'
}

@test "the saving is of wall time" {
	recording
	cratetime deps -f tsv -j 8 r | tsv-pick -w dependency=json -c work_ms,saves_ms | is_table 'work_ms|saves_ms' '50.000000|0.000000'
}

@test "two versions, and one version built twice, are listed with who asks" {
	recording 'old/lib|util|0.9.0||0|30|0|0|' 'twin/lib|json|1.0.0||0|40|0|0|std' 'cli/lib|cli|1.0.0|old/lib,twin/lib|0|1|1|1|'
	dep-cost -d r | pick package,version,duplicate,asked_by,differs | is_table 'package|version|duplicate|asked_by|differs' \
		'json|1.0.0|twice|app|' 'json|1.0.0|twice|cli|with std' 'util|1.0.0|version|json,net|' 'util|0.9.0|version|cli|'
}

@test "the text and the report lead with the workspace against its dependencies" {
	recording
	run -0 cratetime deps r
	[ "${lines[0]}" = "Dependencies are 78.5% of the work: 3.66 s in 5 units, against 1.00 s in the workspace's 1." ]
	table 'format|jobs|wall_ms|rustc' '1|1|4660|1.95.0' >r/build.tsv
	sed -i '1s/$/\tobserved_start_ms/; 1!s/$/\t0/' r/units.tsv
	run -0 cratetime report r
	[ "${lines[1]}" = 'The workspace is 21.5% of the work (1.00 s), and its dependencies 78.5% (3.66 s).' ]
	[ "${lines[4]}" = '   3.60 s   3.60 s      3  web         for app/serve' ]
}

@test "the units that a feature brings are those that cargo leaves out without it" {
	package . app '[workspace]' 'exclude = ["web", "tls", "util"]' '[features]' 'default = ["serve"]' \
		'serve = ["dep:web"]' '[dependencies]' 'web = { path = "web", optional = true }' 'util.path = "util"'
	package web web '[dependencies]' 'tls.path = "../tls"' 'util = { path = "../util", features = ["net"] }'
	package tls tls
	package util util '[features]' 'net = []'
	put tls/build.rs 'fn main() {}'
	for crate in web tls util; do put $crate/src/lib.rs 'pub fn start() {}'; done
	put src/lib.rs '#[cfg(feature = "serve")] pub fn serve() { web::start() }'
	cratetime record -o r 2>log
	cratetime record -u -o less -- build --no-default-features 2>log
	cratetime deps -f tsv r | tsv-pick -w dependency= -w feature=serve >serve.tsv
	diff <(pick brings <serve.tsv | sed 1d | tr , '\n' | sort) \
		<(comm -23 <(pick unit <r/units.tsv | sort) <(pick unit <less/units.tsv | sort))
	pick turns_off,why <serve.tsv | is_table 'turns_off|why' 'app/serve,util/net|for app/default; used in src/lib.rs'
	deps dependency,why | grep -qx 'util	rustc says that it is unused; also needed by web'
	cratetime diff -f tsv less r | tsv-pick -w level=dependency -c name,verdict,new_count |
		is_table 'name|verdict|new_count' 'web|added|4'
	cratetime diff -f markdown r less >comment.md
	grep -A 4 -x 'Dependencies whose units are gone:' comment.md | sed '$s/^|[^|]*//' |
		diff - <(printf '%s\n' 'Dependencies whose units are gone:' '' '| change | units | dependency |' '|--:|--:|:--|' "| 4 | \`web\` |")
}

@test "names stay text in Markdown" {
	# shellcheck disable=SC2016
	printf 'name\tcost_ms\nto @team <b>a|b</b> `x`\t1500\n' >table.tsv
	tsv-show -m table.tsv | sed -n 3p | diff - <(echo "| \`to @team <b>a\|b</b> 'x'\` | 1.50 s |")
	tsv-show -m -f 'It is {name}.' table.tsv | head -n 1 | diff - <(echo "It is to \`@team\` \`<b>a|b</b>\` \`'x'.\`")
}

@test "a report that lacks the graph, and bad options, are refused" {
	recording
	refuses 2 "cratetime: option '-f' takes text or tsv, not 'xml'" cratetime deps -f xml r
	refuses 2 "dep-cost: give only one of '-d' and '-s'" dep-cost -d -s r
}
