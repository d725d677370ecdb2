#include "analyse/split/codebase.h"

#include <stdlib.h>

#include "base/graph/edges.h"
#include "predict/schedule/units.h"
#include "read/rust/defpath.h"

typedef struct {
	Codebase *codebase;
	Interner keys;       /* the unit, a tab and the path */
	VEC(Symbol) symbols; /* by key */
	Arena texts;
	Nanos total;
} Loader;

static SymbolKind
kind_of(Str word, Str path)
{
	static const char *const words[] = {"crate",  "module", "function", "const", "static",
	                                    "struct", "enum",   "union",    "trait"};
	static const SymbolKind kinds[] = {SYMBOL_CRATE, SYMBOL_MODULE, SYMBOL_FUNCTION,
	                                   SYMBOL_CONST, SYMBOL_CONST,  SYMBOL_TYPE,
	                                   SYMBOL_TYPE,  SYMBOL_TYPE,   SYMBOL_TRAIT};
	for (size_t i = 0; i < COUNT_OF(words); i++)
		if (str_equal_nocase(word, str_from(words[i])))
			return kinds[i];
	return str_equal_nocase(word, STR("impl")) || defpath_is_impl(path) ? SYMBOL_IMPL
	                                                                    : SYMBOL_OTHER;
}

/* The id of KEY among the loader's symbols. */
static Id
add_symbol(Loader *loader, Id unit, Str key)
{
	Id id = intern_in(&loader->keys, unit, key);
	if (id == loader->symbols.count) {
		Str path = intern_key(&loader->keys, id);
		str_cut(&path, '\t');
		VEC_PUSH(loader->symbols, (Symbol){.path = path, .unit = unit, .holder = NO_ID});
	}
	return id;
}

static void
read_symbols(Loader *loader, TableReader *table)
{
	const Header *header = &table->header;
	Column unit = header_need(header, STR("unit")), path = header_need(header, STR("symbol"));
	Column kind = header_find(header, STR("symbol_kind")), name = header_find(header, STR("name"));
	Column file = header_find(header, STR("file")), anchors = header_find(header, STR("anchors"));
	Column frontend = header_need(header, STR("frontend_ms"));
	Column metadata = header_find(header, STR("metadata_ms"));
	Column backend = header_find(header, STR("backend_ms"));
	Buf key = {0};
	for (const Row *row; (row = table_next(table));) {
		Id id = add_symbol(loader, unit_of_row(&loader->codebase->build, row, unit),
		                   key_of_pair(&key, row->fields[unit], row_name(row, path)));
		Symbol *symbol = &loader->symbols.items[id];
		if (symbol->is_listed)
			row_refuse(row, path, "is listed twice; give each symbol one row");
		symbol->is_listed = true;
		symbol->kind = kind_of(row_text(row, kind), symbol->path);
		symbol->name = str_copy(&loader->texts, row_text(row, name));
		symbol->file = str_copy(&loader->texts, row_text(row, file));
		symbol->anchors = str_copy(&loader->texts, row_text(row, anchors));
		symbol->work = (Work){row_summand(row, frontend, &loader->total),
		                      row_summand(row, metadata, &loader->total),
		                      row_summand(row, backend, &loader->total)};
	}
	free(key.ptr);
}

/* By node of EDGES, its id among the loader's symbols. */
static Id *
add_ends(Loader *loader, const NamedGraph *edges, const char *file)
{
	Id *ids = xcalloc(edges->graph.node_count, sizeof *ids);
	for (Id node = 0; node < edges->graph.node_count; node++) {
		Str name = edges->names[node];
		Str unit_name = str_cut(&name, '	');
		Id unit = intern_find(&loader->codebase->build.names, unit_name);
		if (unit == NO_ID)
			die_at((Place){file, 0}, "'%.*s' is not among the units; add a row for it there",
			       STR_ARG(unit_name));
		ids[node] = add_symbol(loader, unit, edges->names[node]);
	}
	return ids;
}

/* Puts the symbols in order. The nodes of EDGES are in that order already, but for gaps. */
static void
number_symbols(Loader *loader, Graph edges, Id *id_of_node)
{
	Codebase *codebase = loader->codebase;
	size_t count = codebase->symbol_count = loader->symbols.count;
	Id *sorted = intern_sorted(&loader->keys);
	Id *number = xcalloc(count, sizeof *number);
	codebase->symbols = xcalloc(count, sizeof(Symbol));
	for (Id id = 0; id < count; id++) {
		number[sorted[id]] = id;
		codebase->symbols[id] = loader->symbols.items[sorted[id]];
	}
	Graph needs = {count, xcalloc(count + 1, sizeof(uint32_t)), edges.targets};
	for (Id node = 0; node < edges.node_count; node++) {
		id_of_node[node] = number[id_of_node[node]];
		needs.first[id_of_node[node] + 1] = edges.first[node + 1];
	}
	for (Id id = 0; id < count; id++)
		needs.first[id + 1] = MAX(needs.first[id + 1], needs.first[id]);
	for (size_t i = 0; i < needs.first[count]; i++)
		needs.targets[i] = id_of_node[needs.targets[i]];
	codebase->needs = needs;
	codebase->users = graph_reverse(&needs);
	free(edges.first);
	free(number);
	free(sorted);
}

/* The first of UNIT's symbols that is not before PATH. */
static Id
lower_bound(const Codebase *codebase, Id unit, Str path)
{
	Id low = codebase->crates[unit].symbols.first;
	for (Id high = range_end(codebase->crates[unit].symbols); low < high;) {
		Id middle = low + (high - low) / 2;
		if (str_compare(codebase->symbols[middle].path, path) < 0)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

Id
find_symbol(const Codebase *codebase, Id unit, Str path)
{
	Id id = lower_bound(codebase, unit, path);
	bool is_inside = range_has(codebase->crates[unit].symbols, id);
	return is_inside && str_equal(codebase->symbols[id].path, path) ? id : NO_ID;
}

Range
symbols_under(const Codebase *codebase, Id unit, Str path)
{
	Buf bound = {0};
	buf_add(&bound, path);
	buf_add(&bound, STR("::"));
	Id first = lower_bound(codebase, unit, buf_str(&bound));
	bound.ptr[bound.len - 1]++;
	Id end = lower_bound(codebase, unit, buf_str(&bound));
	free(bound.ptr);
	return (Range){first, end - first};
}

Id
find_module(const Codebase *codebase, Id unit, Str path)
{
	Range inside = symbols_under(codebase, unit, path);
	Id module = NO_ID;
	for (Id id = inside.first; id < range_end(inside) && module == NO_ID; id++)
		module = is_item(&codebase->symbols[id]) ? codebase->symbols[id].module : NO_ID;
	while (module != NO_ID && !str_equal(codebase->modules.items[module].path, path))
		module = codebase->modules.items[module].parent;
	return module == NO_ID ? NO_ID : module - codebase->crates[unit].modules.first;
}

Id
nearest_module(const Codebase *codebase, Id unit, Str path)
{
	for (; path.len; path = defpath_parent(path)) {
		Id module = find_module(codebase, unit, path);
		if (module != NO_ID)
			return module;
	}
	return 0;
}

const char *
title_of(const Symbol *symbol)
{
	Buf title = {0};
	add_symbol_title(&title, symbol->path, symbol->name);
	return buf_cstr(&title);
}

/* Goes down SYMBOL's path from ROOT. OPEN holds the modules on the way to the symbol before. */
static void
place_symbol(Codebase *codebase, Symbol *symbol, IdList *open)
{
	Str parent = defpath_parent(symbol->path);
	size_t depth = 1;
	for (Str path = defpath_extend(symbol->path, STR("")); path.len < parent.len; depth++) {
		path = defpath_extend(parent, path);
		if (depth < open->count &&
		    str_equal(codebase->modules.items[open->items[depth]].path, path))
			continue;
		Id same = find_symbol(codebase, symbol->unit, path);
		if (same != NO_ID && codebase->symbols[same].kind == SYMBOL_CONST) {
			symbol->holder = same;
			break;
		}
		if (defpath_is_unnamed_const(path))
			break;
		open->count = depth;
		VEC_PUSH(codebase->modules, (Module){path, VEC_LAST(*open)});
		VEC_PUSH(*open, (Id)codebase->modules.count - 1);
	}
	symbol->module = open->items[depth - 1];
}

static void
gather_crate(Codebase *codebase, Crate *crate)
{
	IdList open = {0};
	crate->modules.first = (Id)codebase->modules.count;
	VEC_PUSH(open, crate->modules.first);
	VEC_PUSH(codebase->modules, (Module){crate->name, NO_ID});
	for (Id id = crate->symbols.first; id < range_end(crate->symbols); id++) {
		Symbol *symbol = &codebase->symbols[id];
		if (!symbol->is_listed)
			symbol->kind = kind_of(STR(""), symbol->path);
		if (str_equal(symbol->path, crate->name))
			symbol->kind = SYMBOL_CRATE;
		/* A function may have a module's path, and then has its row too. */
		if (symbol->kind == SYMBOL_MODULE && (graph_targets(&codebase->needs, id).count ||
		                                      graph_targets(&codebase->users, id).count))
			symbol->kind = SYMBOL_FUNCTION;
		if (is_item(symbol))
			place_symbol(codebase, symbol, &open);
		crate->has_edges |= graph_targets(&codebase->needs, id).count > 0;
		crate->code.listed |= symbol->is_listed;
		crate->code.has_wide |= symbol->kind == SYMBOL_CRATE;
		Work *sum = symbol->kind == SYMBOL_CRATE ? &crate->code.wide : &crate->code.owned;
		*sum = work_sum(*sum, symbol->work);
		if (symbol->kind == SYMBOL_CRATE)
			symbol->work = (Work){0};
	}
	crate->modules.count = (Id)codebase->modules.count - crate->modules.first;
	for (Id id = crate->symbols.first; id < range_end(crate->symbols); id++) {
		Symbol *symbol = &codebase->symbols[id];
		if (!is_item(symbol))
			symbol->module =
			    crate->modules.first + nearest_module(codebase, symbol->unit, symbol->path);
	}
	free(open.items);
}

static void
gather_crates(Codebase *codebase)
{
	codebase->crates = xcalloc(codebase->build.units.count, sizeof(Crate));
	for (Id id = 0; id < codebase->symbol_count; id++) {
		Range *range = &codebase->crates[codebase->symbols[id].unit].symbols;
		if (!range->count++)
			range->first = id;
	}
	for (Id unit = 0; unit < codebase->build.units.count; unit++) {
		Crate *crate = &codebase->crates[unit];
		const Row *row = &codebase->units.rows.items[unit];
		crate->package = unit_package(row);
		crate->source = text_in(row, "source");
		crate->is_member = count_in(row, "member") != 0;
		crate->original = unit;
		if (!crate->symbols.count)
			continue;
		crate->name = defpath_crate(codebase->symbols[crate->symbols.first].path);
		gather_crate(codebase, crate);
	}
}

/* Of the units that compile one source, the original is the first by name that is no test. */
static void
find_originals(Codebase *codebase)
{
	Interner targets = {0};
	IdList originals = {0};
	Buf key = {0};
	Id *by_name = intern_sorted(&codebase->build.names);
	for (int are_tests = 0; are_tests < 2; are_tests++) {
		for (Id i = 0; i < codebase->build.units.count; i++, key.len = 0) {
			Id unit = by_name[i];
			Crate *crate = &codebase->crates[unit];
			if (!crate->code.listed || !crate->source.len ||
			    (codebase->build.units.items[unit].kind == UNIT_TEST) != are_tests)
				continue;
			buf_printf(&key, "%.*s\t%.*s\t%.*s", STR_ARG(crate->package),
			           STR_ARG(text_in(&codebase->units.rows.items[unit], "version")),
			           STR_ARG(crate->source));
			Id target = intern(&targets, buf_str(&key));
			if (target >= originals.count)
				VEC_PUSH(originals, unit);
			crate->original = originals.items[target];
		}
	}
	free(by_name);
	free(key.ptr);
	free(originals.items);
	intern_free(&targets);
}

Codebase *
codebase_read(const char *folder)
{
	Codebase *codebase = xcalloc(1, sizeof *codebase);
	codebase->folder = folder;
	codebase->units = table_load(path_in(folder, "units.tsv"), UNIT_COLUMNS);
	codebase->build = units_read(&codebase->units);
	TableReader *symbols = table_open_in(folder, "symbols.tsv", SYMBOL_COLUMNS);
	TableReader *edges = table_open_in(folder, "edges.tsv", "unit,from,to");
	if (!symbols || !edges)
		die_at((Place){folder, 0}, "no %s, so there is no symbol graph; run 'cratetime record'",
		       symbols ? "edges.tsv" : "symbols.tsv");

	Loader loader = {.codebase = codebase};
	read_symbols(&loader, symbols);
	NamedGraph named = edges_read(edges);
	Id *ids = add_ends(&loader, &named, edges->header.place.file);
	number_symbols(&loader, named.graph, ids);
	gather_crates(codebase);
	find_originals(codebase);
	free(ids);
	free(named.names);
	free(loader.symbols.items);
	return codebase;
}

bool
has_sound_graph(const Codebase *codebase, Id unit)
{
	enum { SEVERAL = 8 };
	const Crate *crate = &codebase->crates[unit];
	size_t functions = 0;
	for (Id id = crate->symbols.first; id < range_end(crate->symbols) && !crate->has_edges; id++) {
		functions += codebase->symbols[id].kind == SYMBOL_FUNCTION;
		if (codebase->symbols[id].kind == SYMBOL_IMPL || functions == SEVERAL)
			return false;
	}
	return true;
}
