#!/bin/sh
# The second pass of cratetime record, for one unit. It settles for less detail rather than fail,
# and says in detail.tsv what it got.

bin=$(dirname -- "$0")
usage='cratetime-deep.sh SCRATCH UNITS UNIT CAPTURE SECONDS'
# shellcheck source=pipelines/cratetime-common.sh
. "$bin/cratetime-common.sh"

[ $# = 5 ] || misuse 'this is a step of cratetime record'
scratch=$1 units=$2 unit=$3 capture=$1/timed/$4 seconds=$5
name=$(printf %s "$unit" | tr / ,)
out=$scratch/deep/$name check=$scratch/checks/$name
export TMPDIR="$scratch/tmp"
mkdir -p "$TMPDIR" "$scratch/checks"

# reduce [PROFILE]: makes the unit's tables, or leaves none.
reduce() {
	mkdir -p "$out"
	"$bin/cratetime-unit" "$unit" "$capture" "$units" "$out" "$@" && return
	rm -rf "$out"
	return 1
}

# The second line of the shortfall holds a reason and an item, with a tab between.
unreadable=$(printf 'its profile could not be read\t')
if ! shortfall=$("$bin/rustc-wrap" -r "$capture" -o "$check" -k "$seconds"); then
	detail=code shortfall=$(printf '%s\n' "$shortfall" | sed 1d)
elif reduce "$check/keys.mm_profdata"; then
	detail=symbols shortfall=$(printf '\t')
else
	detail=code shortfall=''
fi
rm -rf "$check"
[ $detail = symbols ] || reduce || detail=stages
printf 'unit\tdetail\tdetail_reason\tdeep_item\n%s\t%s\t%s\n' "$unit" $detail "${shortfall:-$unreadable}" \
	>"$scratch/details/$name.tsv"
