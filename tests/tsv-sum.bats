#!/usr/bin/env bats
load helpers

costs() {
	table 'unit|phase|count|self_ms' 'a|frontend|1|1.5' 'b|backend|2|4' 'a|backend|3|0.000001' \
		'c|frontend|4|4'
}

@test "sums by key, largest first, with ties by name" {
	costs | tsv-sum -k unit self_ms,count |
		is_table 'unit|self_ms|count' 'b|4.000000|2' 'c|4.000000|4' 'a|1.500001|4'
}

@test "without keys there is one total" {
	costs | tsv-sum count,self_ms | is_table 'count|self_ms' '10|9.500001'
}

@test "-p spreads a time over a column's values, and ranks by their total" {
	costs | tsv-sum -k unit -p phase self_ms | is_table 'unit|backend_ms|frontend_ms' \
		'b|4.000000|0.000000' 'c|0.000000|4.000000' 'a|0.000001|1.500000'
}

@test "-n keeps the first rows" {
	costs | tsv-sum -k unit -n 1 count | is_table 'unit|count' 'a|4'
}

@test "a sum of empty fields is unknown, not zero" {
	table 'k|t_ms' 'a|' 'b|' 'b|2' 'c|-1' | tsv-sum -k k t_ms |
		is_table 'k|t_ms' 'b|2.000000' 'c|-1.000000' 'a|'
}

@test "sums are exact where doubles are not" {
	table t_ms 99999999999.000001 0.000001 | tsv-sum t_ms | is_table t_ms 99999999999.000002
}

@test "a table without rows gives a header" {
	table 'k|t_ms' | tsv-sum -k k t_ms | is_table 'k|t_ms'
}

@test "misuse is refused with status 2" {
	refuses 2 'tsv-sum: COLUMNS is missing' tsv-sum -k unit
	refuses 2 "tsv-sum: option '-p' spreads one column, whose name ends in _ms" tsv-sum -p a count
	refuses 2 "tsv-sum: column 'a' is named twice" tsv-sum -k a a
	refuses 2 "tsv-sum: option '-k' needs a value" tsv-sum -k
}

@test "-r keeps what -n cuts, summed by some of the keys" {
	table 'unit|item|n' 'a|x|9' 'a|y|2' 'b|z|3' 'a|w|1' | tsv-sum -k unit,item -n 1 -r unit n |
		is_table 'unit|item|n' 'a|x|9' 'b||3' 'a||3'
	refuses 2 "tsv-sum: option '-r' takes some of the keys of '-k', not 'file'" tsv-sum -k unit -r file n
}
