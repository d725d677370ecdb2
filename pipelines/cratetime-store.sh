# shellcheck shell=sh
# Putting a recording in its place without ever losing one, or a file of the user's.
#
# Each run has scratch folders called .cratetime-HOST-PID. The one beside the recording holds
# new/NAME while that is written, and old/NAME between the two renames that swap them. A recording
# lists its own files in .files; whatever else its folder holds is the user's.

: "${bin:?}"
scratch_prefix=.cratetime-$(uname -n | tr -c 'A-Za-z0-9\n' _)

is_recording() {
	[ -f "$1/build.tsv" ] && [ -f "$1/.files" ]
}

# Refuses a folder that a recording cannot replace.
check_place() {
	[ -e "$1" ] || return 0
	[ -d "$1" ] || die "$1: not a folder; name a new one with -o"
	is_recording "$1" || [ -z "$(ls -A "$1")" ] ||
		die "$1: holds other files than a recording; name a new or empty folder with -o"
	case $(df -P "$1") in
	*" $1") die "$1: a mount point cannot be replaced; name a folder inside it with -o" ;;
	esac
}

# Deletes the replaced recording $1, and moves what is the user's into its successor $2.
retire() {
	if [ -f "$1/.files" ]; then
		while IFS= read -r file; do
			case /$file/ in
			*/../*) ;;
			*) rm -f "$1/$file" ;;
			esac
		done <"$1/.files"
		rm "$1/.files"
	fi
	for file in "$1"/* "$1"/.[!.]* "$1"/..?*; do
		[ -e "$file" ] || [ -L "$file" ] || continue
		kept=$2/${file##*/}
		while [ -e "$kept" ]; do kept=$kept.old; done
		mv "$file" "$kept" || return
	done
	rmdir "$1"
}

# Removes a scratch folder, after finishing or undoing any swap that it was in.
clear_scratch() {
	for old in "$1"/old/* "$1"/old/.[!.]*; do
		[ -d "$old" ] || continue
		place=${1%/*}/${old##*/}
		if [ -e "$place" ]; then retire "$old" "$place"; else mv "$old" "$place"; fi || return
	done
	"$bin/workspace-copy" -r "$1/timed" || return
	# A build script may have left folders that are read-only.
	rm -rf "$1" 2>/dev/null || { chmod -R u+w "$1" && rm -rf "$1"; }
}

# Clears what killed runs left in the folder $1. Those of other machines get a day to finish.
sweep() {
	for left in "$1"/.cratetime-*-[0-9]*; do
		[ -d "$left" ] || continue
		if [ "${left%-*}" = "$1/$scratch_prefix" ]; then
			[ "${left##*-}" = $$ ] || ! is_running "${left##*-}" || continue
		else
			[ -n "$(find "$left" -prune -mtime +0)" ] || continue
		fi
		clear_scratch "$left" || :
	done
}

# kill cannot see another user's process, and ps may be missing.
is_running() {
	kill -0 "$1" 2>/dev/null || ps -p "$1" >/dev/null 2>&1
}

# Swaps $1/new/NAME, which is whole, for the recording NAME beside the scratch folder $1.
publish() {
	place=${1%/*}/$2
	listing=$(cd "$1/new/$2" && find . -type f)
	printf '%s\n' "$listing" >"$1/new/$2/.files"
	mkdir "$1/old"
	# A rename never replaces a folder that has files, so another run can only make us try again.
	for _ in 1 2 3 4 5; do
		if [ -e "$place" ]; then
			check_place "$place"
			[ ! -d "$1/old/$2" ] || retire "$1/old/$2" "$place"
			mv "$place" "$1/old/" 2>/dev/null || :
		fi
		mv "$1/new/$2" "${1%/*}/" 2>/dev/null && return
	done
	die "$place: cannot be replaced; check its permissions, or name another folder with -o"
}
