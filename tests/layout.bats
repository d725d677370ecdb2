#!/usr/bin/env bats
# The rules of cratetime-internals(7) that a compiler does not check.
load helpers

@test "each folder of the library includes only from itself and from those before it" {
	cd "$ROOT/lib"
	earlier=''
	for stage in base read record join predict load analyse patch trial present; do
		earlier+="${earlier:+|}$stage"
		run -1 grep -Ev "\"($earlier)/" <(grep -r '^#include "' "$stage")
	done
	[ "$(printf '%s\n' * | grep -Evc "^($earlier)\$")" = 0 ]
}

@test "every external name in the library is defined once, and used from another file" {
	nm -gP "$ROOT/build/libcratetime.a" "$ROOT"/build/tools/*.o "$ROOT"/build/tools/steps/*.o 2>/dev/null |
		awk 'NF > 1 && $1 !~ /^_?main$/ { if ($2 == "U") used[$1]; else defined[$1]++ }
			END { for (name in defined) if (defined[name] > 1 || !(name in used)) print name }' |
		diff /dev/null -
}

@test "no type's name has two meanings" {
	cd "$ROOT"
	run -0 sed -nE 's/^(\} |typedef [^s].* )([A-Z][A-Za-z]*);$/\2/p' lib/*/*.[ch] lib/*/*/*.[ch] tools/*.c tools/steps/*.c
	((${#lines[@]} > 100))
	sort <<<"$output" | uniq -d | diff /dev/null -
}

@test "the benchmarks time every program and subcommand" {
	for source in "$ROOT"/tools/*.c; do
		grep -q "measure .*[' ]$(basename "$source" .c) " "$ROOT/tests/bench/run"
	done
	for subcommand in $(cratetime --help | sed -n 's/^  \([a-z]\{1,\}\) .*/\1/p'); do
		grep -Eq "(cratetime|subcommand in) (.*[' ])?${subcommand}[ ';]" "$ROOT/tests/bench/run"
	done
}
