# shellcheck shell=sh
# What the pipelines share. A script sets bin (its own folder) and usage, then sources this.

set -eu
: "${bin:?}" "${usage:?}"
scratch=''

# The programs cannot ask a terminal for its width through POSIX alone.
if [ -t 1 ] && [ -z "${COLUMNS-}" ]; then
	COLUMNS=$(stty size 2>/dev/null </dev/tty | sed 's/.* //') || :
fi
export COLUMNS

die() {
	printf 'cratetime: %s\n' "$(printf %s "$*" | tr '\001-\037\177' ' ')" >&2
	exit 1
}

misuse() {
	printf 'cratetime: %s\nusage: %s\n' "$*" "${usage%%
*}" >&2
	exit 2
}

# Runs a command of a pipeline so that its failure fails the script, as pipefail would.
# The shell acts on the signal once the pipeline has ended. A closed pipe is no failure.
stage() {
	"$@" || {
		[ $? = 141 ] || kill -s USR1 $$
	}
}
trap 'exit 1' USR1

# Runs one of our programs as a stage. It is never sought on PATH: scc names a line counter too.
tool() {
	tool_name=$1
	shift
	stage "$bin/$tool_name" "$@"
}

# The same for a program that only these scripts call.
step() {
	tool_name=steps/$1
	shift
	stage "$bin/$tool_name" "$@"
}

# Prints a line. The shell's own echo would complain of a closed pipe.
line() {
	printf '%s\n' "$*" 2>/dev/null
}

# Answers what getopts did not know: give it $option, with the option string starting ":h-:".
common_option() {
	case $1:${OPTARG-} in
	h:* | -:help)
		printf 'usage: %s\n' "$usage"
		exit 0
		;;
	-:*) misuse "unknown option '--$OPTARG'" ;;
	::*) misuse "option '-$OPTARG' needs a value" ;;
	*) misuse "unknown option '-$OPTARG'" ;;
	esac
}

# need_count OPTION VALUE WHAT: VALUE, if there is one, must be a positive whole number.
need_count() {
	case ${2:-1} in
	0* | *[!0-9]* | ???????*) misuse "option '-$1' takes a number of $3, not '$2'" ;;
	esac
}

# need_choice OPTION VALUE CHOICE...
need_choice() {
	option=$1 value=$2 choices=$3
	shift 2
	for choice; do [ "$value" != "$choice" ] || return 0; done
	while shift && [ $# -gt 1 ]; do choices="$choices, $1"; done
	misuse "option '-$option' takes $choices or $1, not '$value'"
}

# Sets scratch to a new folder, which goes when the script ends in any way.
make_scratch() {
	[ -z "$scratch" ] || return 0
	scratch=$(mktemp -d 2>/dev/null) || die "${TMPDIR:-/tmp}: cannot be written; set TMPDIR to a folder with room"
	trap remove_scratch EXIT
	exit_on_signals
}

# A program that failed on a full disk could only name its stdout.
remove_scratch() {
	ending=$?
	wait
	[ "$ending" != 1 ] || dd if=/dev/zero of="$scratch/room" bs=1024 count=64 2>/dev/null ||
		printf 'cratetime: %s: no room is left there; set TMPDIR to another folder\n' "${TMPDIR:-/tmp}" >&2
	rm -rf "$scratch"
}

# Some shells skip the trap on EXIT when a signal ends them.
exit_on_signals() {
	trap 'exit 129' HUP
	trap 'exit 130' INT
	trap 'exit 141' PIPE
	trap 'exit 143' TERM
}

# Prints the first row's field in the column $1 of the table $2; nothing if it has no such column.
# A number loses a spreadsheet's decimal comma, and decimals that are all zero.
field() {
	tool tsv-pick -n 1 -- "$2" | awk -F '\t' -v name="$1" '
		NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) column = i }
		NR == 2 && column {
			if ($column ~ /^[0-9]+[.,][0-9]+$/ && !sub(/[.,]0+$/, "", $column)) sub(/,/, ".", $column)
			print $column
		}'
}

# target_folder [CARGO_ARG...]: prints where cargo would build; the recordings are in there.
target_folder() {
	"$bin/steps/workspace-copy" -t -- "$@" ||
		die 'not in a cargo workspace; change to one, or name it with -C'
}

# Sets recording to the operand, or else to the latest one, after checking that it is whole.
open_recording() {
	[ $# -le 1 ] || misuse "unexpected operand '$2'"
	recording=${1:-target/cratetime/latest}
	if [ $# = 0 ] && { [ -e Cargo.toml ] || [ ! -d "$recording" ]; }; then
		recording=$(target_folder build)/cratetime/latest
		recording=${recording#"$(pwd -P)/"}
	fi
	[ -f "$recording/build.tsv" ] ||
		die "$recording: not a whole recording, as it has no build.tsv; run 'cratetime record'"
	"$bin/steps/recording-check" -- "$recording" units.tsv
}
