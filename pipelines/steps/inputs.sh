# shellcheck shell=sh
# For the subcommands that take files besides recordings: cargo's reports and rustc's profiles.

make_scratch
: "${bin:?}" "${scratch:?}"

# Sets file to $1, or to a copy named after $2 if it can be read only once, and sort to what it
# holds: profile, report or table.
examine() {
	file=$1
	if [ ! -f "$file" ]; then
		file=$scratch/$2.input
		cat -- "$1" >"$file"
	fi
	# shellcheck disable=SC2034
	case $(dd bs=64 count=1 <"$file" 2>/dev/null | tr -cd '<{A-Z'):$1 in
	MMPD* | *.mm_profdata) sort=profile ;;
	[\<\{]*) sort=report ;;
	*) sort=table ;;
	esac
}

# Makes the folder $2 a recording without symbols, from the report of cargo's in $1.
import_report() {
	mkdir "$2"
	"$bin/unitparse" -- "$1" >"$2/units.tsv"
	"$bin/unitparse" -t build -- "$1" >"$2/build.tsv" 2>/dev/null # any warning was just given
	[ -n "$(field cost_ms "$2/units.tsv")" ] ||
		die "$1: no unit has a time, so there is nothing to report; run 'cratetime record'"
}

# As open_recording, but the operand may be a report of cargo's. For a profile, sort says so.
open_input() {
	sort=recording
	if [ $# != 1 ] || [ ! -e "$1" ] || [ -d "$1" ]; then
		open_recording "$@"
		return
	fi
	examine "$1" operand
	recording=$scratch/recording
	[ "$sort" = profile ] || import_report "$file" "$recording"
}

# A timings report holds only each unit's last blocker: it has no path but the observed one.
has_graph() {
	[ "$(field graph "$recording/units.tsv")" != blockers ]
}
