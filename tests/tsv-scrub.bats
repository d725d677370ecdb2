#!/usr/bin/env bats
load helpers

@test "the first folder that fits is replaced, wherever an absolute path starts" {
	table 'item|file' '{closure@/home/me/app/a.rs:4:9}|/home/me/lib/b.rs' |
		tsv-scrub -s '=/home/me/app' -s 'home/=/home/me' |
		is_table 'item|file' '{closure@a.rs:4:9}|home/lib/b.rs'
}

@test "a relative path, a longer name and the root folder stay as they are" {
	table file src/home/me/a.rs /home/meg/a.rs | tsv-scrub -s 'home/=/home/me' -s 'root/=/' |
		is_table file src/home/me/a.rs /home/meg/a.rs
}

@test "several tables merge under one header" {
	table 'k|n' 'a|1' >first
	table 'k|n' 'b|2' >second
	tsv-scrub first second | is_table 'k|n' 'a|1' 'b|2'
}
