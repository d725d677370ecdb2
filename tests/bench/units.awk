# awk -f units.awk UNITS [SEED]: the units.tsv of a workspace of that size, with CGU times.
# Each unit has up to 16 dependencies: some on the first, widely used crates, some on its neighbours.
function times(count, mean,    list, i, time) {
	for (i = 0; i < count; i++) {
		time = int(mean * (0.3 + 1.4 * rand()) * 1000) / 1000
		work += time
		list = list (i ? " " : "") time
	}
	return list
}

function dependencies(unit,    list, left, dep) {
	for (left = unit ? int(rand() * 17) : 0; left > 0; left--) {
		dep = rand() < 0.6 ? int(unit * rand() ^ 3) : unit - 1 - int(rand() * 200)
		if (dep >= 0 && kind[dep] != "bin" && used[dep] != unit) {
			used[dep] = unit
			list = list (list == "" ? "" : ",") "crate-" dep "/" kind[dep]
		}
	}
	return list
}

BEGIN {
	srand(ARGC > 2 ? ARGV[2] : 1)
	OFS = "\t"
	print "unit\tkind\tdeps\tfrontend_ms\tcost_ms\tcodegen_ms\tcgu_lowering\tcgu_llvm\tcgu_lto"
	for (unit = 0; unit < ARGV[1] + 0; unit++) {
		pick = rand()
		kind[unit] = pick < 0.9 ? "lib" : pick < 0.95 ? "proc-macro" : "bin"
		size = rand()
		frontend = int(30 * 200 ^ (size * size))
		cgus = 1 + int(16 * size * size)
		work = 0
		lowering = times(cgus, frontend / cgus / 4)
		llvm = times(cgus, frontend / cgus / 2)
		print "crate-" unit "/" kind[unit], kind[unit], dependencies(unit), frontend,
			frontend + work + (kind[unit] == "lib" ? 5 : 200), work, lowering, llvm, ""
	}
}
