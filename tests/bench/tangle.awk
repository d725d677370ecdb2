# awk -f tangle.awk SYMBOLS DIR [SEED [BACKWARD]]: writes into DIR a recording of one large library
# and its program, with about eight references for each symbol. They mostly lead to earlier code in
# the same area or in the first; of each million, BACKWARD (0) lead anywhere, and so make cycles.

function draw(bound) {
	state = state * 16807 % 2147483647
	return state % bound
}

function module_of(id,    module, area) {
	module = int(id / per_module)
	area = int(module / per_area)
	return "big::a" area "::g" int(module % per_area / 8) "::m" module
}

function target(id,    kind, first) {
	if (draw(1000000) < backward)
		return draw(count)
	kind = draw(1000)
	first = id - id % (kind < 600 ? per_module : per_module * per_area)
	if (kind < 900 && first < id)
		return first + draw(id - first)
	return draw(id < per_module * per_area ? id + 1 : per_module * per_area)
}

function refer(unit, from, to) {
	print unit, from, "big/lib", path[to] > (dir "/edges.tsv")
}

# A module's first symbol is a type, and so is what an impl finds when it looks back far enough.
function type_near(id) {
	while (kinds[id] != "struct" && kinds[id] != "trait")
		id--
	return id
}

function name_symbol(id,    kind) {
	kind = id % per_module ? draw(20) : 0
	kinds[id] = kind < 3 ? "struct" : kind < 4 ? "trait" : kind < 10 ? "function" : kind < 11 ? "const" : "impl"
	path[id] = module_of(id) "::" (kinds[id] == "impl" ? "{{impl}}[" id "]" : kinds[id] == "const" ? "_[" id "]" : "s" id)
	if (kinds[id] == "impl" && kinds[id - 1] == "const")
		path[id] = path[id - 1] "::{{impl}}"
}

function put_symbol(id,    anchors, anchor, own, i) {
	if (kinds[id] == "impl") {
		for (i = 1 + (draw(8) == 0); i > 0; i--) {
			anchor = type_near(i == 1 && draw(1000000) >= backward ? id : target(id))
			anchors = anchors (anchors == "" ? "" : ",") path[anchor]
			refer("big/lib", path[id], anchor)
		}
	}
	own = (1 + draw(100)) * (1 + draw(100)) / 2500 * weight
	frontend += own
	backend += own * 0.75
	print "big/lib", path[id], kinds[id], own, 0, own * 0.75, anchors > (dir "/symbols.tsv")
	if (kinds[id] == "function")
		print "big/lib", "s" id "::<u8>", "s" id, path[id], own / 2 > (dir "/mono.tsv")
	for (i = kinds[id] == "function" || kinds[id] == "impl" ? 9 : 2; i > 0; i--)
		refer("big/lib", path[id], target(id))
}

BEGIN {
	OFS = "\t"
	OFMT = "%.6f"
	count = ARGV[1] + 0
	dir = ARGV[2]
	state = 12345 + 7919 * ARGV[3]
	backward = ARGV[4] + 0
	per_module = count > 2000 ? 40 : 8
	per_area = int(count / per_module / 8) + 1
	weight = count > 2000 ? 1 : 50

	print "unit", "symbol", "symbol_kind", "frontend_ms", "metadata_ms", "backend_ms", "anchors" > (dir "/symbols.tsv")
	print "unit", "from", "to_unit", "to" > (dir "/edges.tsv")
	print "unit", "item", "def", "symbol", "backend_ms" > (dir "/mono.tsv")
	for (id = 0; id < count; id++)
		name_symbol(id)
	for (id = 0; id < count; id++)
		put_symbol(id)
	print "big/lib", "big", "crate", frontend / 4, 0, backend / 4, "" > (dir "/symbols.tsv")
	print "app/bin", "app::main", "function", 20, 0, 10, "" > (dir "/symbols.tsv")
	for (i = 0; i < 20; i++)
		refer("app/bin", "app::main", draw(count))

	print "unit", "kind", "deps", "frontend_ms", "cost_ms" > (dir "/units.tsv")
	print "big/lib", "lib", "", frontend * 1.25, (frontend + backend) * 1.25 > (dir "/units.tsv")
	print "app/bin", "bin", "big/lib", 40, 200 > (dir "/units.tsv")
	print "format", "jobs" > (dir "/build.tsv")
	print 1, 8 > (dir "/build.tsv")
}
