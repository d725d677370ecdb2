# shellcheck shell=bash
# For tests of the programs that read a symbol graph: small recordings, written into ./r.

# units ROW...: each is unit|kind|deps|frontend_ms|cost_ms.
units() {
	mkdir -p r
	table 'unit|kind|deps|frontend_ms|cost_ms' "$@" >r/units.tsv
	table 'format|jobs' '1|4' >r/build.tsv
}

# Prints the rows on stdin with a unit before each path in the fields $1: app::f is in app/lib.
with_units() {
	awk -F '\t' -v OFS='\t' -v fields="$1" '
		NR == FNR { crate = $1; sub(/\/.*/, "", crate); if (!(crate in unit)) unit[crate] = $1; next }
		{ for (i = 1; i <= fields; i++) { split($i, part, ":"); $i = unit[part[1]] OFS $i }; print }' \
		r/units.tsv -
}

# symbols ROW...: each is symbol|symbol_kind|frontend_ms, then maybe |backend_ms|anchors|name|file.
symbols() {
	table 'unit|symbol|symbol_kind|frontend_ms|backend_ms|anchors|name|file' >r/symbols.tsv
	table "$@" | awk -F '\t' -v OFS='\t' '{ $7 = $7; print }' | with_units 1 >>r/symbols.tsv
}

# edges ROW...: each is from|to.
edges() {
	table 'unit|from|to_unit|to' >r/edges.tsv
	[ $# = 0 ] || table "$@" | with_units 2 >>r/edges.tsv
}

# One second of base, on which two modules of four seconds build. Nothing generates code.
diamond() {
	units 'app/lib|lib||9000|9000'
	symbols 'app|crate|0' 'app::base::Id|struct|1000' 'app::db::open|function|4000' \
		'app::web::serve|function|4000' "$@"
	edges 'app::db::open|app::base::Id' 'app::web::serve|app::base::Id'
}

# more_edges ROW...
more_edges() {
	table "$@" | with_units 2 >>r/edges.tsv
}

# Prints the column $1 of the first row on stdin.
first() {
	pick "$1" | sed -n 2p
}

# Whether the time $1 is within 3% of $2.
near() {
	holds "$1 >= $2 * 0.97 && $1 <= $2 * 1.03"
}
