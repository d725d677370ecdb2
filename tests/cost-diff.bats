#!/usr/bin/env bats
# cost-diff alone, on tables of groups. The tests of cratetime diff cover recordings.
load helpers

old() {
	table 'label|count|self_ms' 'a|10|100' 'b|10|200' 'c|10|300' 'd|10|400' >old.tsv
}

@test "a machine that is three times as slow changes no group" {
	old
	table 'label|count|self_ms' 'a|10|300' 'b|10|600' 'c|10|900' 'd|10|1200' >new.tsv
	cost-diff old.tsv new.tsv >changes.tsv
	tsv-pick -w level=group -c verdict changes.tsv | is_table verdict same same same same
	tsv-pick -w level=work -c slowdown changes.tsv | is_table slowdown 3
}

@test "a group that did more is slower by just its own change" {
	old
	table 'label|count|self_ms' 'a|60|600' 'b|10|200' 'c|10|300' 'd|10|400' >new.tsv
	cost-diff old.tsv new.tsv | tsv-pick -w level=group -w verdict!=same -c verdict,old_count,new_count,change_ms |
		is_table 'verdict|old_count|new_count|change_ms' 'slower|10|60|500.000000'
}

@test "tables of groups match whatever the order of their columns" {
	table 'phase|label|self_ms' 'a|x|100' 'b|y|200' >old.tsv
	table 'self_ms|label|phase' '100|x|a' '200|y|b' >new.tsv
	cost-diff old.tsv new.tsv | pick name,verdict | is_table 'name|verdict' '|same' 'a x|same' 'b y|same'
}
