#!/usr/bin/env bats
load helpers

@test "installed from the archive under a prefix with a space, it works without the checkout" {
	local prefix="$PWD/my prefix"
	export MAKEFLAGS=
	make -s -C "$ROOT" dist BUILD="$PWD/dist"
	tar -xzf dist/cratetime-*.tar.gz
	mkdir -p "$prefix/bin"
	echo 'a line counter' >"$prefix/bin/scc"
	make -s -j2 -C cratetime-*/ install CFLAGS=-O0 PREFIX="$prefix"
	mv cratetime-*/ moved

	cargo new -q --vcs none app
	export PATH="$prefix/bin:${PATH#*:}"
	(cd app && cargo cratetime 2>/dev/null) | grep -c 'Critical path\|fn main' | is_table 2
	cratetime --version | grep -x 'cratetime [0-9.]*'
	cmp "$ROOT/man/critpath.1" "$prefix/share/man/man1/critpath.1"

	make -s -C moved uninstall PREFIX="$prefix"
	find "$prefix" ! -type d | is_table "$prefix/bin/scc"
	is_table 'a line counter' <"$prefix/bin/scc"
}

@test "DESTDIR stages an installation whose links survive the move" {
	MAKEFLAGS='' make -s -C "$ROOT" install DESTDIR="$PWD/stage" PREFIX=/opt/tools
	mv stage/opt/tools elsewhere
	table n 1 2 | elsewhere/bin/tsv-sum n | is_table n 3
	elsewhere/bin/cratetime report --help | grep -q '^usage: cratetime report'
}

@test "a literal ~, a linked bin and a tight umask give an installation that all can run" {
	mkdir -p home/.local dotfiles
	ln -s ../../dotfiles home/.local/bin
	# shellcheck disable=SC2088
	(umask 077 && HOME=$PWD/home MAKEFLAGS='' make -s -C "$ROOT" install 'PREFIX=~/.local')
	dotfiles/cratetime report --help | grep -q '^usage: cratetime report'
	find home/.local/*/ -mindepth 1 ! -type l ! -perm -004 | diff /dev/null -
	[ ! -e dotfiles/tether ]
}

@test "another program called cratetime stops the installation" {
	mkdir bin
	echo other >bin/cratetime
	MAKEFLAGS='' run -2 make -s -C "$ROOT" install PREFIX="$PWD"
	[ "${lines[0]}" = "$PWD/bin/cratetime: this is another program; remove it, or name another PREFIX" ]
	find . -type f | is_table ./bin/cratetime
}
