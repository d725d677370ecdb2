#include "load/codebase.h"

#include <stdlib.h>

#include "base/folder.h"
#include "base/rank.h"
#include "predict/schedule/units.h"
#include "read/rust/defpath.h"
#include "read/rust/syntax.h"

typedef struct {
	Codebase *codebase;
	VEC(Symbol) symbols; /* in the order of their paths' ids */
	EdgeList edges;
} CodebaseReader;

static Id
add_symbol(CodebaseReader *reader, Id unit, Str path)
{
	Interner *paths = &reader->codebase->paths;
	Id id = intern_in(paths, unit, path);
	if (id == reader->symbols.count)
		VEC_PUSH(reader->symbols, (Symbol){intern_key(paths, id), .unit = unit, .holder = NO_ID});
	return id;
}

/* A text is often that of the row before, or empty. */
static Str
kept_text(Arena *arena, Str text, Str last)
{
	return str_equal(text, last) ? last : str_copy(arena, text);
}

static void
read_symbols(CodebaseReader *reader, TableReader *table)
{
	const Recording *recording = reader->codebase->recording;
	SymbolColumns columns = symbol_columns(&table->header);
	Symbol last = {0};
	for (const Row *row; (row = table_next(table));) {
		SymbolRow read = symbol_row(&columns, row);
		Id unit = unit_of_row(&recording->build, row, columns.unit);
		Id id = add_symbol(reader, unit, row_name(row, columns.path));
		Symbol *symbol = &reader->symbols.items[id];
		if (symbol->is_listed)
			row_refuse(row, columns.path, "is listed twice; give each symbol one row");
		symbol->is_listed = true;
		symbol->kind = read.kind;
		symbol->name = kept_text(&table->arena, read.name, last.name);
		symbol->file = kept_text(&table->arena, read.file, last.file);
		symbol->anchors = kept_text(&table->arena, read.anchors, last.anchors);
		symbol->work = (Work){recorded_time(recording, unit, read.work.frontend),
		                      recorded_time(recording, unit, read.work.metadata),
		                      recorded_time(recording, unit, read.work.backend)};
		symbol->shared = recorded_time(recording, unit, read.shared);
		last = *symbol;
	}
}

/* Rows that follow one another mostly have one start, and their ends in the same unit. */
static void
read_edges(CodebaseReader *reader, TableReader *table)
{
	const Build *build = &reader->codebase->build;
	Column unit = header_need(&table->header, STR("unit"));
	Column from = header_need(&table->header, STR("from"));
	Column to_unit = header_find(&table->header, STR("to_unit"));
	Column to = header_need(&table->header, STR("to"));
	Id home = NO_ID, start = NO_ID;
	for (const Row *row; (row = table_next(table));) {
		bool is_same_unit = home != NO_ID && str_equal(row->fields[unit], build_name(build, home));
		home = is_same_unit ? home : unit_of_row(build, row, unit);
		if (!is_same_unit ||
		    !str_equal(row->fields[from], intern_key(&reader->codebase->paths, start)))
			start = add_symbol(reader, home, row_name(row, from));
		bool is_inner =
		    !row_text(row, to_unit).len || str_equal(row->fields[to_unit], row->fields[unit]);
		Id end = row->fields[to].len
		             ? add_symbol(reader, is_inner ? home : unit_of_row(build, row, to_unit),
		                          row->fields[to])
		             : start;
		VEC_PUSH(reader->edges, (Edge){start, end});
	}
}

/* By the id of its path, each symbol's place in the order of units' names and of paths. */
static Id *
number_symbols(const CodebaseReader *reader)
{
	const Build *build = &reader->codebase->build;
	Id *numbers = xcalloc(reader->symbols.count, sizeof *numbers);
	for (Id id = 0; id < reader->symbols.count; id++)
		numbers[id] = reader->symbols.items[id].unit;
	Graph of_unit = graph_group(numbers, reader->symbols.count, build->units.count);
	Id *units = intern_sorted(&build->names);
	VEC(Ranked) paths = {0};
	for (Id i = 0, next = 0; i < build->units.count; i++, paths.count = 0) {
		Ids own = graph_targets(&of_unit, units[i]);
		for (const Id *id = own.items; id < own.items + own.count; id++)
			VEC_PUSH(paths, (Ranked){0, reader->symbols.items[*id].path, *id});
		rank(paths.items, paths.count);
		for (size_t k = 0; k < paths.count; k++)
			numbers[paths.items[k].id] = next++;
	}
	free(paths.items);
	free(units);
	graph_free(&of_unit);
	return numbers;
}

/* The symbols are too many to copy, so they swap places until each has its own. */
static void
put_in_order(CodebaseReader *reader)
{
	Codebase *codebase = reader->codebase;
	size_t count = codebase->symbol_count = reader->symbols.count;
	Symbol *symbols = codebase->symbols = reader->symbols.items;
	const Id *numbers = codebase->symbol_of_path = number_symbols(reader);
	bool *is_placed = xcalloc(count, sizeof *is_placed);
	for (Id first = 0; first < count; first++) {
		for (Id at = numbers[first]; !is_placed[at]; at = numbers[at]) {
			Symbol displaced = symbols[at];
			symbols[at] = symbols[first];
			symbols[first] = displaced;
			is_placed[at] = true;
		}
	}
	free(is_placed);
	for (Edge *edge = reader->edges.items; edge < reader->edges.items + reader->edges.count; edge++)
		*edge = (Edge){numbers[edge->from], numbers[edge->to]};
	codebase->needs = graph_build(count, reader->edges.items, reader->edges.count);
	free(reader->edges.items);
	codebase->users = graph_reverse(&codebase->needs);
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
	Id id = intern_find_in(&codebase->paths, unit, path);
	return id == NO_ID ? NO_ID : codebase->symbol_of_path[id];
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
		VEC_PUSH(codebase->modules, (SourceModule){path, VEC_LAST(*open)});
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
	VEC_PUSH(codebase->modules, (SourceModule){crate->name, NO_ID});
	for (Id id = crate->symbols.first; id < range_end(crate->symbols); id++) {
		Symbol *symbol = &codebase->symbols[id];
		if (!symbol->is_listed)
			symbol->kind = symbol_kind(STR(""), symbol->path);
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
			Str source = unit_text(codebase->recording, unit, "source");
			if (!crate->code.listed || !source.len ||
			    (codebase->build.units.items[unit].kind == UNIT_TEST) != are_tests)
				continue;
			buf_printf(&key, "%.*s\t%.*s\t%.*s", STR_ARG(codebase->recording->facts[unit].package),
			           STR_ARG(unit_text(codebase->recording, unit, "version")), STR_ARG(source));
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

const Codebase *
codebase_of(Recording *recording)
{
	if (recording->codebase)
		return recording->codebase;
	Codebase *codebase = recording->codebase = xcalloc(1, sizeof *codebase);
	TableReader *symbols = recording_table(recording, "symbols.tsv", SYMBOL_COLUMNS);
	TableReader *edges = recording_table(recording, "edges.tsv", "unit,from,to");
	*codebase = (Codebase){recording, recording->build, .has_graph = symbols && edges};
	CodebaseReader reader = {.codebase = codebase};
	VEC_RESERVE(reader.symbols, 1);
	if (symbols)
		read_symbols(&reader, symbols);
	if (edges)
		read_edges(&reader, edges);
	put_in_order(&reader);
	gather_crates(codebase);
	find_originals(codebase);
	return codebase;
}

const Codebase *
codebase_with_graph(Recording *recording)
{
	if (!codebase_of(recording)->has_graph)
		die_at((Place){recording->folder, 0},
		       "no %s, so there is no symbol graph; run 'cratetime record'",
		       has_file(recording->folder, "symbols.tsv") ? "edges.tsv" : "symbols.tsv");
	return recording->codebase;
}

bool
has_sound_graph(const Codebase *codebase, Id unit)
{
	enum { SEVERAL = 8 }; /* so many functions are never all unrelated */
	const Crate *crate = &codebase->crates[unit];
	size_t functions = 0;
	for (Id id = crate->symbols.first; id < range_end(crate->symbols) && !crate->has_edges; id++) {
		functions += codebase->symbols[id].kind == SYMBOL_FUNCTION;
		if (codebase->symbols[id].kind == SYMBOL_IMPL || functions == SEVERAL)
			return false;
	}
	return true;
}
