#!/bin/sh
# The deep pass of cratetime record. With three operands it runs SCRATCH/queue, whose lines are
# "number unit capture"; xargs adds such a line to make the six operands of one step.

bin=$(dirname -- "$0")
usage='cratetime-deep.sh SCRATCH UNITS JOBS [NUMBER UNIT CAPTURE]'
# shellcheck source=pipelines/cratetime-common.sh
. "$bin/cratetime-common.sh"

[ $# = 3 ] || [ $# = 6 ] || misuse 'this is a step of cratetime record'
scratch=$1 units=$2 jobs=$3

if [ $# = 3 ]; then
	# The replays share job slots, as a build's units do, so that no core is oversubscribed.
	export CRATETIME_SLOTS="$scratch/slots"
	mkfifo "$CRATETIME_SLOTS"
	exec 3<>"$CRATETIME_SLOTS"
	printf "%$((jobs < 512 ? jobs : 512))s" '' >&3
	exec xargs -n 3 -P "$jobs" "$0" "$@" <"$scratch/queue"
fi

number=$4 unit=$5 capture=$6
[ ! -e "$scratch/failed" ] || exit 0
printf '%12s %s (%d of %d)\n' Profiling "$unit" "$number" "$(($(wc -l <"$scratch/queue")))" >&2
out=$scratch/deep/$(printf %s "$unit" | tr / ,)
export TMPDIR="$scratch/tmp"
mkdir -p "$out" "$TMPDIR"
"$bin/cratetime-unit" "$unit" "$scratch/timed/$capture" "$units" "$out" || {
	true >"$scratch/failed"
	die "the deep profile of $unit failed"
}
