# shellcheck shell=bash
# For tests that run the real cargo, on small workspaces that they write.

unset CARGO CARGO_TARGET_DIR CARGO_BUILD_JOBS RUSTFLAGS RUSTC_WRAPPER RUSTC_BOOTSTRAP
export CARGO_TERM_COLOR=never

# package FOLDER NAME[@VERSION] [LINE...]: a manifest, with the LINEs after its [package] section.
package() {
	local folder=$1 name=${2%@*} version=0.1.0
	[[ $2 != *@* ]] || version=${2#*@}
	shift 2
	put "$folder/Cargo.toml" '[package]' "name = \"$name\"" "version = \"$version\"" \
		'edition = "2021"' "$@"
}

# put FILE [LINE...]
put() {
	mkdir -p "$(dirname "$1")"
	printf '%s\n' "${@:2}" >"$1"
}

# script FILE [LINE...]
script() {
	put "$1" '#!/bin/sh' "${@:2}"
	chmod +x "$1"
}

# library [LINE...]: the package app in this folder, with the LINEs as its library.
library() {
	package . app '[workspace]'
	put src/lib.rs "${@:-pub fn answer() -> u8 { 42 \}}"
}

# Prints the column $2 of the unit $1, from the table on stdin.
cell() {
	pick "unit,$2" | awk -F '\t' -v unit="$1" '$1 == unit { print $2 }'
}

# Waits until a command succeeds, for at most 30 seconds.
eventually() {
	for _ in $(seq 300); do
		! "$@" || return 0
		sleep 0.1
	done
	echo "never held: $*" >&2
	return 1
}

# Whether the process $1 is gone, or dead and waiting to be reaped.
has_ended() {
	[[ $(ps -o stat= -p "$1") != *[RSDT]* ]]
}

rust_minor() {
	rustc -V | cut -d . -f 2
}

# A setup for tests that look at what is left in TMPDIR, where the private copy is made.
own_temporary_folder() {
	set -o pipefail
	export TMPDIR=$BATS_TEST_TMPDIR.tmp
	mkdir "$TMPDIR"
	cd "$BATS_TEST_TMPDIR" || return
}

# slow_package FOLDER NAME[@VERSION] [LINE...]: a library whose build script sleeps for a second.
slow_package() {
	package "$@"
	put "$1/src/lib.rs" 'pub fn answer() -> u8 { 42 }'
	put "$1/build.rs" 'fn main() {' '    println!("cargo:rerun-if-changed=build.rs");' \
		'    std::thread::sleep(std::time::Duration::from_secs(1));' '}'
}

# Makes this folder a repository, or adds a commit to it.
commit_all() {
	[ -e .git ] || { git init -q && echo target >.gitignore; }
	git add -A
	git -c user.name=test -c user.email=test@example.invalid commit -qm "${1:-state}"
}
