# shellcheck shell=sh
# From a profile's costs to a table of symbols. It needs common.sh.

# profile_costs UNIT PROFILE MONO OPTION...: prints `unit symbol phase self_ms`.
# MONO is a table of mono items, or empty. The options are defpath-norm's.
profile_costs() (
	unit=$1 profile=$2 mono=$3
	shift 3
	tool mmprof-dump -u "$unit" -g phase,owner,cgu,shared -- "$profile" |
		if [ -n "$mono" ]; then tool cgu-join "$mono"; else cat; fi |
		tool defpath-norm "$@" |
		tool tsv-sum -k unit,symbol,phase self_ms
)

# symbol_totals NAMES COLUMNS [FILE...]: spreads such costs by phase, and adds these columns of NAMES.
symbol_totals() (
	names=$1 columns=$2
	shift 2
	tool tsv-sum -k unit,symbol -p phase self_ms "$@" | tool tsv-lookup unit,symbol=path "$columns" "$names"
)
