# shellcheck shell=bash disable=SC2154
# Loaded by every bats file. Each test starts in an empty folder, with build/bin first on PATH.

bats_require_minimum_version 1.5.0

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
export ROOT FIXTURES=$ROOT/tests/fixtures SAMPLES=$ROOT/../shared/samples
BIN=${CRATETIME_BIN:-$ROOT/build/bin}
export PATH=$BIN:$BIN/steps:$PATH LC_ALL=C

setup() {
	set -o pipefail
	cd "$BATS_TEST_TMPDIR" || return
}

# Prints a table: one argument a row, with | between fields.
table() {
	printf '%s\n' "$@" | tr '|' '\t'
}

# Prints the comma-separated columns $1 of the table on stdin, header included.
pick() {
	awk -F '\t' -v names="$1" '
		NR == 1 { count = split(names, name, ","); for (i = 1; i <= NF; i++) at[$i] = i }
		{ for (i = 1; i <= count; i++) printf "%s%s", $at[name[i]], i < count ? "\t" : "\n" }'
}

# Checks that stdin is the table whose rows are the arguments.
is_table() {
	diff <(table "$@") -
}

# refuses STATUS MESSAGE COMMAND...: it exits so, with that first on stderr and nothing on stdout.
refuses() {
	local expected_status=$1 message=$2
	shift 2
	run --separate-stderr "$@"
	diff <(printf '%s\n' "$expected_status" "$message" '') \
		<(printf '%s\n' "$status" "${stderr_lines[0]-}" "$output")
}

# Checks an awk condition, such as "$share >= 0.75".
holds() {
	awk "BEGIN { exit !($1) }" || {
		echo "does not hold: $1" >&2
		return 1
	}
}

needs_samples() {
	[ -d "$SAMPLES" ] || skip 'the sample inputs are not beside the project'
}

# Builds the program tests/support/$1.c into this file's temporary folder.
build_support() {
	"${CC:-cc}" -std=c11 -D_XOPEN_SOURCE=700 -O1 -o "$BATS_FILE_TMPDIR/$1" "$ROOT/tests/support/$1.c"
}

# compile_profiled SOURCE STEM EVENTS [FLAG...]: makes STEM.mm_profdata and STEM.mono with the real rustc.
compile_profiled() {
	local source=$1 stem=$2 events=$3 print=-Zprint-mono-items
	shift 3
	(($(rustc -V | cut -d . -f 2) >= 89)) || print=$print=lazy
	RUSTC_BOOTSTRAP=1 rustc --edition 2021 --crate-type lib --cap-lints allow "$source" \
		--emit dep-info,link --out-dir "$stem.out" -Zself-profile="$stem.out" \
		-Zself-profile-events="$events" "$print" "$@" >"$stem.mono"
	mv "$stem.out"/*.mm_profdata "$stem.mm_profdata"
}

# Prints the sum of the column $1 of the table on stdin, in whole nanoseconds.
total_ns() {
	pick "$1" | awk 'NR > 1 { sub(/\./, ""); sum += $0 } END { printf "%.0f\n", sum }'
}
