#!/usr/bin/env bats
# Input past each stated limit is refused, within little memory and a few seconds of the processor.
load helpers

setup_file() {
	build_support make-profile
}

# A sanitizer, which CRATETIME_BIN may bring, needs more address space.
confined() (
	[ -n "${CRATETIME_BIN-}" ] || ulimit -v 400000 2>/dev/null || :
	ulimit -t 10
	exec "$@"
)

repeat() {
	awk -v text="$1" -v count="$2" 'BEGIN { while (count--) printf "%s", text }'
}

# doubled TEXT TIMES: writes the profile p, whose one event's label is TEXT doubled so often.
doubled() {
	{
		echo "string $1"
		for ((i = 0; i < $2; i++)); do echo "string @$i@$i"; done
		echo "1 0 5 GenericActivity @$2"
	} | "$BATS_FILE_TMPDIR/make-profile" 9 4096 p
}

@test "an endless line, in each reader of lines" {
	for command in 'tsv-sum n' monoparse llparse stackparse; do
		# shellcheck disable=SC2086
		refuses 1 "${command% *}: /dev/zero:1: the line is over the limit of 64 MB" confined $command /dev/zero
	done
}

@test "a table that is too wide, or whose times are too long" {
	repeat 'a\t' 1000000 >wide.tsv
	refuses 1 'tsv-pick: wide.tsv:1: the header is over the limit of 4096 columns' confined tsv-pick wide.tsv
	table 'symbol|frontend_ms|backend_ms' 'a::f|2e11|2e11' >long.tsv
	refuses 1 "symbol-rank: long.tsv:2: backend_ms '2e11' takes the table past the limit of ten years" \
		confined symbol-rank long.tsv
}

@test "a profile's string that refers to itself, expands exponentially, or is too long" {
	local damaged='mmprof-dump: p: the profile is damaged or cut off: the string at address'
	printf '%s\n' 'string a@0' '1 0 5 GenericActivity @0' | "$BATS_FILE_TMPDIR/make-profile" 9 4096 p
	refuses 1 "$damaged 19 refers to itself, or to too many others; profile again" confined mmprof-dump p
	doubled ha 60
	refuses 1 "$damaged 1151 refers to itself, or to too many others; profile again" confined mmprof-dump p
	doubled "$(repeat x 3000)" 14
	refuses 1 "$damaged 3275 is over the limit of 32 MB; profile again" confined mmprof-dump p
}

@test "JSON that nests without end, in a report or in mono stats" {
	repeat '{"units":' 1000000 >deep.json
	refuses 1 'unitparse: deep.json:1: the JSON nests past the limit of 128 levels' confined unitparse deep.json
	refuses 1 'monoparse: deep.json:1: the JSON nests past the limit of 128 levels' \
		confined monoparse -s deep.json /dev/null
}

@test "names that nest a million deep pass through whole" {
	printf 'define void @_RINvC1a1f%suE() {\n  ret void\n}\n' "$(repeat R 1000000)" >deep.ll
	confined llparse deep.ll >functions.tsv
	[ "$(pick name <functions.tsv | tail -n 1 | wc -c)" -eq 1000013 ]

	echo "MONO_ITEM fn f::$(repeat '<A' 1000000)$(repeat '>' 1000000) @@ cgu[Internal]" >deep.mono
	table 'path|symbol_kind' 'a|crate' 'a::f|function' >names.tsv
	confined monoparse deep.mono | confined tsv-pick -c item,owner=def |
		confined defpath-norm -w -n names.tsv | pick owner,symbol | is_table 'owner|symbol' 'f|a::f'
}
