# awk -v DIR=FOLDER -f deepen.awk FOLDER/units.tsv FOLDER/symbols.tsv: gives a recording of
# large-recording.awk the other tables of the deep pass. Each symbol refers to four earlier ones and
# to a dependency, and has two instances. Another crate has the same instance about as often at any size.

function draw(bound) {
	seed = seed * 16807 % 2147483647
	return seed % bound
}

function put(table, row) {
	print row >(DIR "/" table ".tsv")
}

function put_instance(generic,    def) {
	def = generic ? "std::vec::Vec::m" draw(300) : substr($2, index($2, "::") + 2)
	put("mono", $1 "\t" def (generic ? "::<[u8; " (int(FNR / 130000) * 400 + draw(400)) "]>" : "") "\t" def "\t" \
		(generic ? crate : $2) "\t\tcgu." draw(16) "\t" $8 / 2 "\t0")
}

function start_unit(    cgu) {
	unit = $1
	count = 0
	dep_count = split(deps[unit], dep, ",")
	crate = substr($2, 1, index($2, "::") - 1)
	put("sources", unit "\t" crate "/src/lib.rs")
	for (cgu = 0; cgu < 16; cgu++)
		put("cgus", unit "\tcgu." cgu "\t" 1 + draw(50) "\t0")
}

BEGIN {
	FS = "\t"
	CONVFMT = "%.6f"
	seed = 7
	put("edges", "unit\tfrom\tto_unit\tto")
	put("mono", "unit\titem\tdef\tsymbol\tcause\tcgu\tbackend_ms\tmeasured_ms")
	put("cgus", "unit\tcgu\tbackend_ms\tmeasured_ms")
	put("tasks", "unit\tsymbol\ttask\tsubject\tfrontend_ms")
	put("names", "unit\tpath\tsymbol_kind\tname\tfile")
	put("sources", "unit\tfile")
}

NR == FNR {
	deps[$1] = $5
	next
}

FNR > 1 {
	if ($1 != unit)
		start_unit()
	for (i = 0; count && i < 4; i++)
		put("edges", unit "\t" $2 "\t" unit "\t" paths[draw(count)])
	if (dep_count)
		put("edges", unit "\t" $2 "\t" dep[1 + draw(dep_count)] "\tdep::f" draw(50))
	paths[count++] = $2
	put_instance(0)
	put_instance(1)
	put("tasks", unit "\t" $2 "\ttype checking\t\t" $6 / 3)
	put("names", unit "\t" $2 "\t" $3 "\t" $4 "\t" $5)
}
