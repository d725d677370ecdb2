#!/usr/bin/env bats
# The manual and the README say what the programs do.
load helpers

# Prints each command that has a page, as the words that run it.
commands() {
	for source in "$ROOT"/tools/*.c; do basename "$source" .c; done
	echo cratetime
	cratetime --help | awk '/^  [a-z]/ { print "cratetime " $1 }'
}

@test "every command's usage is its page's synopsis, and its options are described there" {
	local page usage
	while read -r command; do
		page=$ROOT/man/${command/ /-}.1
		usage=$($command --help | sed -n '1s/^usage: //p')
		diff <(tr -cs 'A-Za-z_' '\n' <<<"${usage#"$command"}" | sed '/^$/d') \
			<(sed -n '/^.Sh SYNOPSIS/,/^.Sh DESC/p' "$page" | sed '/^.Sh/d; /^.Nm/d' | tr -cs 'A-Za-z_' '\n' |
				sed -E "/^(Op|Oo|Oc|Fl|Ar|Cm|Ns|Pq|Po|Pc|No|Li|Bk|Ek|words|${command#* }|)\$/d")
		for option in $($command --help | sed -n 's/^  -\([a-zA-Z]\) .*/\1/p'); do
			sed -n '/^.Sh DESC/,$p' "$page" | grep -w "Fl $option" >/dev/null || echo "$command -$option" >>undescribed
		done
	done < <(commands)
	[ ! -e undescribed ] || diff /dev/null undescribed
}

@test "every command answers -h, and refuses an unknown option with status 2" {
	while read -r command; do
		diff <($command -h) <($command --help)
		# shellcheck disable=SC2086
		run -2 $command -Y
		[[ ${lines[0]} = *": unknown option '-Y'" && ${lines[1]} = "usage: $command"* ]]
	done < <(commands)
}

@test "every page that is referred to exists, and the README lists them all" {
	for page in "$ROOT"/man/*; do
		page=${page##*/}
		grep -qF "(man/$page)" "$ROOT/README.md" || echo "README.md lacks $page"
	done | diff /dev/null -
	sed -n 's/^\.Xr \([^ ]*\) \([0-9]\).*/\1.\2/p' "$ROOT"/man/* | sort -u | while read -r page; do
		[ -e "$ROOT/man/$page" ] || [[ $page != *-* && $page != cratetime* ]] || echo "no page $page"
	done | diff /dev/null -
}

@test "the examples run, and those that bring their own input print what they show" {
	cp -R "$ROOT/tests/demo" recorded
	(cd recorded && cratetime record 2>/dev/null)
	local checked=0
	for page in "$ROOT"/man/* "$ROOT/README.md"; do
		mkdir "${page##*/}"
		awk -v folder="${page##*/}" -f "$ROOT/tests/support/examples.awk" "$page"
		for script in "$PWD/${page##*/}"/*.sh; do
			[ -e "$script" ] || continue
			if [ -e "${script%.sh}.out" ]; then
				mkdir "${script%.sh}"
				(cd "${script%.sh}" && COLUMNS='' sh -e "$script") 2>&1 | diff "${script%.sh}.out" - || echo "$script" >>failed
				checked=$((checked + 1))
			elif ! grep -qE '(^|[ |])(git|make|perf|llvm-profdata[-0-9]*) ' "$script"; then
				cp -R recorded "${script%.sh}"
				(cd "${script%.sh}" && sh -e "$script" >/dev/null) || echo "$script" >>failed
			fi
		done
	done
	[ ! -e failed ] || diff /dev/null failed
	[ $checked -ge 20 ]
}
