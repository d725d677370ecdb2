#!/usr/bin/env bats
# A manifest is edited in the style that it has, and nothing else in it moves.
load helpers

setup_file() {
	"${CC:-cc}" -std=c11 -D_XOPEN_SOURCE=700 -I"$ROOT/lib" -o "$BATS_FILE_TMPDIR/toml-edit" \
		"$ROOT/tests/support/toml-edit.c" "$ROOT/build/libcratetime.a" -lm -lpthread
}

# turns BEFORE EDIT AFTER: the texts have | for their line ends.
turns() {
	printf %s "$1" | tr '|' '\n' | "$BATS_FILE_TMPDIR/toml-edit" -e "$2" | tr '\n' '|' >edited
	diff <(echo "$3") <(cat edited && echo)
}

@test "a value is replaced where it stands, with its comment" {
	turns '[a]|b  =  1 # why|c = 2|' 'set:a.b:false' '[a]|b  =  false # why|c = 2|'
	turns "[a]|'b c'.d = \"\"\"x|y\"\"\"|" 'set:a."b c".d:1' "[a]|'b c'.d = 1|"
}

@test "a new key takes the form of its table" {
	turns '[d]|x = { version = "1" }|' 'set:d.x.optional:true' '[d]|x = { version = "1", optional = true }|'
	turns '[d]|x = {}|' 'set:d.x.version:"1"' '[d]|x = { version = "1" }|'
	turns '[d]|  x.workspace = true|y = "1"|' 'set:d.x.optional:true' '[d]|  x.workspace = true|  x.optional = true|y = "1"|'
	turns '[d.x]|version = "1"||# next|[e]|' 'set:d.x.optional:true' '[d.x]|version = "1"|optional = true||# next|[e]|'
	turns '[d]|a = 1' 'dotted:d.x.workspace:true' '[d]|a = 1|x.workspace = true|'
	turns 'p = { dev.debug = 1 }|' 'set:p.dev.lto:true' 'p = { dev.debug = 1, dev.lto = true }|'
}

@test "a key keeps a table in order, if it is in order" {
	turns '[d]|a = 1|b = 1|# on d|d = 1|e = 1|' 'set:d.c:2' '[d]|a = 1|b = 1|c = 2|# on d|d = 1|e = 1|'
	turns '[d]|b = 1|a = 1|d = 1|e = 1|' 'set:d.c:2' '[d]|b = 1|a = 1|d = 1|e = 1|c = 2|'
}

@test "a new table stands beside its relatives" {
	turns '[p.release]|lto = true|# debug = 1||# lints|[l]|' 'set:p.dev.debug:0' \
		'[p.release]|lto = true|# debug = 1||[p.dev]|debug = 0||# lints|[l]|'
	turns '[a]||# deps|[p.dev.package."*"]|x = 1|' 'set:p.dev.debug:0' '[a]||[p.dev]|debug = 0||# deps|[p.dev.package."*"]|x = 1|'
	turns '[a]|x = 1' 'set:p.dev.package."*".debug:0' '[a]|x = 1||[p.dev.package."*"]|debug = 0|'
	turns '' 'include:build.rustflags:-Zx' '[build]|rustflags = ["-Zx"]|'
}

@test "what is removed takes its own comment and comma, and no other" {
	turns '[d]|# both|a = 1 # a|b = 2|' 'unset:d.a' '[d]|# both|b = 2|'
	turns '[d]|a = 1||# only b|b = 2||[e]|' 'unset:d.b' '[d]|a = 1||[e]|'
	turns '[d]|# tools|x = 1||[d.y]|' 'unset:d.x' '[d]|# tools||[d.y]|'
	turns '[d]|x.a = 1|y = 2|x.b = 3|' 'unset:d.x' '[d]|y = 2|'
	turns '[c]||[d.x]|a = 1|b = [|1,|]||[e]|' 'unset:d.x' '[c]||[e]|'
	turns 'x = { a = 1, b = 2, c = 3 }|' 'unset:x.b' 'x = { a = 1, c = 3 }|'
	turns 'x = { a = 1, b = 2 }|' 'unset:x.b' 'x = { a = 1 }|'
	turns '[a]|x = 1||[p.dev.o]|level = 3|' 'prune:p.dev.o.level' '[a]|x = 1|'
	turns '[p]||[q]|' 'prune:p.absent' '[p]||[q]|'
}

@test "an array keeps its layout" {
	turns 'f = ["a", "b"]|' 'include:f:c' 'f = ["a", "b", "c"]|'
	turns 'f = ["a"]|' 'include:f:a' 'f = ["a"]|'
	turns 'f = [|    "a", # why|]|' 'include:f:b' 'f = [|    "a", # why|    "b",|]|'
	turns 'f = [|  "a" # why|]|' 'include:f:b' 'f = [|  "a", # why|  "b"|]|'
	turns 'f = [|  "a", # why a|  "b",|]|' 'exclude:f:a' 'f = [|  "b",|]|'
	turns 'f = ["a", "b"]|' 'exclude:f:a' 'f = ["b"]|'
	turns 'f = ["a", "b"]|' 'exclude:f:b' 'f = ["a"]|'
}

@test "line ends and a byte-order mark are kept" {
	printf '\357\273\277[a]\r\nx = 1\r\n' | "$BATS_FILE_TMPDIR/toml-edit" -e set:a.y:2 -e set:b.z:3 -e unset:a.x |
		cmp - <(printf '\357\273\277[a]\r\ny = 2\r\n\r\n[b]\r\nz = 3\r\n')
}

@test "what is not TOML is refused with its line" {
	printf '[a]\nx = "open\n' >bad.toml
	refuses 1 'toml-edit: bad.toml:2: this is not TOML: a string is not closed' "$BATS_FILE_TMPDIR/toml-edit" bad.toml
	echo 'a = 1' >flat.toml
	refuses 1 'toml-edit: cannot set a.b: a table stands where a value belongs, or the reverse' \
		"$BATS_FILE_TMPDIR/toml-edit" -e set:a.b:1 flat.toml
}
