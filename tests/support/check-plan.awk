# awk -f check-plan.awk SYMBOLS EDGES PARTS CRATES: prints each way in which the plan for big/lib, in a
# recording from bench/tangle.awk, would not compile.
BEGIN { FS = "\t" }
FNR == 1 { file++; for (i = 1; i <= NF; i++) at[$i] = i; next }
$1 != "big/lib" { next }
file == 1 { anchors[$2] = $at["anchors"] }
file == 2 { references[$2, $4] }
file == 3 { placed[$2]++; part[$2] = $3 }

# Crates are listed as they start, so one that needs only earlier ones closes no cycle.
file == 4 {
	for (i = split($at["needs"], needs, ", "); i > 0; i--) {
		if (!(needs[i] in started))
			print $2 " starts before " needs[i]
		depends[$2, needs[i]]
	}
	started[$2]
}

END {
	for (symbol in placed)
		if (!(symbol in anchors))
			print symbol " is made up"
	for (symbol in anchors) {
		if (placed[symbol] != 1)
			print symbol " is in " placed[symbol] + 0 " parts"
		is_anchored = anchors[symbol] == ""
		for (i = split(anchors[symbol], list, ","); i > 0; i--)
			is_anchored += part[list[i]] == part[symbol]
		if (!is_anchored)
			print symbol " has left its anchors"
		holder = symbol
		if (sub(/::[{][{]impl[}][}]$/, "", holder) && holder in part && part[holder] != part[symbol])
			print symbol " has left its constant"
	}
	for (reference in references) {
		split(reference, end, SUBSEP)
		if (part[end[1]] != part[end[2]] && !((part[end[1]], part[end[2]]) in depends))
			print end[1] " cannot see " end[2]
	}
}
