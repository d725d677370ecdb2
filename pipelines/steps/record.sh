# shellcheck shell=sh
# Recording a build in a private copy, for record, try and fix. Source it after common.sh.

: "${bin:?}"
job='' status=0 new='' scratch='' packages='' symbols=1

say() {
	printf '%12s %s\n' "$1" "$2" >&2
}

# Runs a command that ends when told to, and waits for it in a way that signals can interrupt.
await() {
	"$@" &
	job=$!
	wait "$job" || status=$?
	job=
	[ "$status" = 0 ]
}

finish() {
	trap '' HUP INT PIPE TERM
	if [ -n "$job" ]; then
		kill "$job" 2>/dev/null || :
		sleep 1 # for each compiler to notice, and stop writing
	fi
	[ -z "$new" ] || "$bin/steps/folder-store" -r "${new%/new/*}"
	[ -z "$scratch" ] || "$bin/steps/folder-store" -r "$scratch"
}

# Makes the folder $1, and prints its real path.
real_folder() {
	mkdir -p -- "$1" && CDPATH='' cd -P -- "$1" && pwd
}

# Cargo marks a target folder for backups to skip only if it makes the folder itself.
make_recordings() {
	if [ ! -e "$1" ]; then
		mkdir -p -- "$1" && echo 'Signature: 8a477f597d28d172789f06886806bc55' >"$1/CACHEDIR.TAG"
	fi
	mkdir -p -- "$1/cratetime" && [ -w "$1/cratetime" ]
}

second_pass() {
	tool unitparse -t captures "$work" >"$scratch/captures.tsv"
	tool critpath "$units" |
		step unit-pick -p "$packages" |
		tool tsv-lookup unit capture "$scratch/captures.tsv" |
		tool tsv-lookup unit frontend_ms "$units" |
		tool tsv-pick -d frontend_ms >"$scratch/queue.tsv"
	await "$bin/steps/tether" "$bin/steps/unit-each" "$scratch/build.tsv" "$scratch/queue.tsv" \
		"$bin/steps/deep-pass" "$scratch" "$units" ||
		die 'the second pass was interrupted, so nothing was recorded'
}

# A unit's last row counts, so what the second pass got replaces what the build had.
add_details() {
	{
		tool tsv-pick -c unit,detail,detail_reason "$units" |
			awk '{ print $0 "\t" (NR == 1 ? "deep_item" : "") }'
		find "$scratch/details" -type f -exec cat {} +
	} >"$scratch/details.tsv"
	tool tsv-lookup unit detail,detail_reason,deep_item "$scratch/details.tsv" "$units" >"$tables/units.tsv"
}

# Joins each table of the deep pass, in the order of the units' names.
merge() (
	LC_ALL=C home_alias=\~/
	real_home=$(cd -P ~ 2>/dev/null && pwd) || :
	for table in "$scratch"/deep/*/*.tsv; do
		name=${table##*/}
		[ ! -e "$table" ] || [ -e "$tables/$name" ] ||
			tool tsv-scrub -s "target/=$work/target" -s "target/=$copy/target/cratetime" -s "=$copy" \
				-s "/=$(readlink "$work/tree")" "$scratch"/deep/*/"$name" |
			tool tsv-scrub -a -e item,def,name,self_type,trait,subject,function,caller,callee,call \
				-s "=$(pwd -P)" -s "$home_alias=$real_home" -s "$home_alias=${HOME-}" >"$tables/$name"
	done
	ensure_table symbols unit symbol symbol_kind name file frontend_ms metadata_ms backend_ms
	ensure_table edges unit from to_unit to
	ensure_table cgus unit cgu backend_ms
	ensure_table mono unit item def symbol cgu backend_ms
)

link_references() {
	[ -e "$tables/references.tsv" ] || return 0
	tool tsv-lookup output to_unit=unit "$scratch/captures.tsv" "$tables/references.tsv" |
		step edge-link "$tables/units.tsv" "$tables/names.tsv" >"$tables/edges.tsv"
	rm "$tables/references.tsv"
}

ensure_table() {
	table=$tables/$1.tsv
	shift
	[ -e "$table" ] || printf '%s\n' "$*" | tr ' ' '\t' >"$table"
}

# find_recordings PLACE [CARGO_ARG...]: sets recordings to their folder, or else to PLACE's parent.
find_recordings() {
	spare=$1
	shift
	target=$(target_folder "$@")
	if make_recordings "$target" 2>/dev/null; then
		recordings=$(real_folder "$target/cratetime")
	elif [ -n "$spare" ]; then
		recordings=$(real_folder "$(dirname -- "$spare")")
	else
		die "$target: cannot be written; name another folder with -o, or set CARGO_TARGET_DIR"
	fi
}

open_scratch() {
	scratch=$("$bin/steps/folder-store" -s $$ "$recordings")
	work=$scratch/timed
	units=$scratch/units.tsv
}

# record_into FOLDER [CARGO_ARG...]: builds in a new copy, and writes the tables there.
record_into() {
	tables=$1
	shift
	mkdir -p "$scratch/details" "$tables"
	copy=$("$bin/steps/workspace-copy" -w "$work" -- "$@") || die 'the sources could not be copied, so nothing was recorded'
	await "$bin/rustc-wrap" -w "$work" ${symbols:+-s -p "$packages"} -- "$@" ||
		die "the build did not finish, so nothing was recorded"
	"$bin/unitparse" "$work" >"$units"
	"$bin/unitparse" -t sources "$work" >"$tables/sources.tsv"
	# Without this table, no dependency is advised away.
	"$bin/unitparse" -t features "$work" >"$tables/features.tsv" || rm "$tables/features.tsv"
	"$bin/unitparse" -t build "$work" >"$scratch/build.tsv"
	[ -z "$symbols" ] || second_pass
	add_details
	if [ -n "$symbols" ]; then
		merge
		link_references
	fi
	"$bin/steps/recording-check" -w "$tables"
	cp "$scratch/build.tsv" "$tables/build.tsv"
}

# A closed stream's number would go to the next file that is opened.
(exec 9>&2) || exec 2>/dev/null
(exec 9>&1) 2>/dev/null || exec >/dev/null
(exec 9<&0) 2>/dev/null || exec </dev/null
