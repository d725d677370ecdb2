#include "predict/model/code.h"

#include <stdlib.h>

#include "predict/schedule/units.h"

typedef struct {
	Id unit, name;
	Work work;
} KeptSymbol;

typedef struct {
	const Build *build;
	const Table *units;
	Column source, crate; /* of the units */
	Code *code;
	Id *library_of;   /* by unit: whose code it tests, or NO_ID */
	bool *keeps;      /* by unit: whether it is on either side of that */
	Interner modules; /* paths, within each unit */
	IdList positions; /* by module: in its unit's list */
	Interner names;
	VEC(KeptSymbol) kept; /* of the units that keep theirs */
	VEC(KeptSymbol) bare; /* those of one word, which may turn out to name the crate */
	Interner roots;       /* the first words of paths, likewise */
	Buf key;
} CodeReader;

/* The last "::" outside angle brackets, or null. */
static const char *
last_separator(Str path)
{
	size_t depth = 0;
	for (size_t at = path.len; at-- > 1;) {
		if (path.ptr[at] == '>' && path.ptr[at - 1] != '-')
			depth++;
		else if (path.ptr[at] == '<' && depth)
			depth--;
		else if (!depth && path.ptr[at] == ':' && path.ptr[at - 1] == ':')
			return path.ptr + at - 1;
	}
	return NULL;
}

/* The path of the module that holds SYMBOL; empty if it has none. */
static Str
module_of(Str symbol)
{
	const char *end = last_separator(symbol);
	if (!end)
		return STR("");
	Str parent = str_between(symbol.ptr, end);
	/* Derives put their impls in a constant named `_`. */
	const char *outer = last_separator(parent);
	Str last = outer ? str_between(outer + 2, end) : parent;
	if (outer && (str_equal(last, STR("_")) || str_starts(last, STR("_["))))
		return str_between(symbol.ptr, outer);
	return parent;
}

static bool
names_crate(const CodeReader *reader, Id unit, Str symbol)
{
	const Row *row = &reader->units->rows.items[unit];
	Str crate = row_text(row, reader->crate);
	return crate.len ? str_equal(crate, symbol) : is_crate_name_of(symbol, unit_package(row));
}

static Str
target_key(CodeReader *reader, Id unit)
{
	const Row *row = &reader->units->rows.items[unit];
	return key_of_pair(&reader->key, unit_package(row), row_text(row, reader->source));
}

/* A unit test shares its library's package and source; the package's other tests depend on it. */
static void
pair_tests(CodeReader *reader)
{
	const Unit *units = reader->build->units.items;
	Interner targets = {0};
	IdList libraries = {0};
	for (Id id = 0; id < reader->build->units.count; id++)
		if (units[id].kind == UNIT_LIB &&
		    intern(&targets, target_key(reader, id)) == libraries.count)
			VEC_PUSH(libraries, id);
	for (Id id = 0; id < reader->build->units.count; id++) {
		reader->library_of[id] = NO_ID;
		Id target =
		    units[id].kind == UNIT_TEST ? intern_find(&targets, target_key(reader, id)) : NO_ID;
		if (target >= libraries.count || has_id(units[id].deps, libraries.items[target]))
			continue;
		reader->library_of[id] = libraries.items[target];
		reader->keeps[id] = reader->keeps[libraries.items[target]] = true;
	}
	free(libraries.items);
	intern_free(&targets);
}

static void
add_wide(Code *code, Work work)
{
	code->listed = code->has_wide = true;
	code->wide = work_sum(code->wide, work);
}

static void
add_symbol(CodeReader *reader, Id unit, Str module, Work work)
{
	Code *code = &reader->code[unit];
	code->listed = true;
	code->owned = work_sum(code->owned, work);
	if (!work.backend)
		return;
	Id id = intern_in(&reader->modules, unit, module);
	if (id == reader->positions.count) {
		VEC_PUSH(reader->positions, (Id)code->modules.count);
		VEC_PUSH(code->modules, 0);
	}
	code->modules.items[reader->positions.items[id]] += work.backend;
}

static void
add_named(CodeReader *reader, Id unit, Str name, bool is_module, Work work)
{
	add_symbol(reader, unit, is_module ? name : module_of(name), work);
	if (reader->keeps[unit])
		VEC_PUSH(reader->kept, (KeptSymbol){unit, intern(&reader->names, name), work});
}

static void
repeat_library(CodeReader *reader, Id test)
{
	bool *own = xcalloc(intern_count(&reader->names), sizeof *own);
	for (size_t i = 0; i < reader->kept.count; i++)
		own[reader->kept.items[i].name] |= reader->kept.items[i].unit == test;
	for (size_t i = 0; i < reader->kept.count; i++) {
		KeptSymbol symbol = reader->kept.items[i];
		if (symbol.unit == reader->library_of[test] && !own[symbol.name])
			add_symbol(reader, test, module_of(intern_key(&reader->names, symbol.name)),
			           symbol.work);
	}
	free(own);
}

static void
read_symbols(CodeReader *reader, TableReader *symbols)
{
	SymbolColumns columns = symbol_columns(&symbols->header);
	for (const Row *row; (row = table_next(symbols));) {
		Id id = unit_of_row(reader->build, row, columns.unit);
		SymbolRow symbol = symbol_row(&columns, row);
		Str name = symbol.path;
		Work work = symbol.work;
		const char *root_end = str_find(name, STR("::"));
		if (!name.len || (symbol.kind == SYMBOL_CRATE && row_text(row, columns.kind).len)) {
			add_wide(&reader->code[id], work);
		} else if (!root_end) {
			VEC_PUSH(reader->bare, (KeptSymbol){id, intern(&reader->names, name), work});
		} else {
			intern_in(&reader->roots, id, str_between(name.ptr, root_end));
			add_named(reader, id, name, symbol.kind == SYMBOL_MODULE, work);
		}
	}
}

/* A crate's name need not be its unit's, but it starts the paths of its symbols. */
static void
place_bare_symbols(CodeReader *reader)
{
	for (size_t i = 0; i < reader->bare.count; i++) {
		KeptSymbol bare = reader->bare.items[i];
		Str name = intern_key(&reader->names, bare.name);
		if (names_crate(reader, bare.unit, name) ||
		    intern_find_in(&reader->roots, bare.unit, name) != NO_ID)
			add_wide(&reader->code[bare.unit], bare.work);
		else
			add_named(reader, bare.unit, name, false, bare.work);
	}
}

Code *
code_read(TableReader *symbols, const Build *build, const Table *units)
{
	size_t count = build->units.count;
	CodeReader reader = {.build = build,
	                     .units = units,
	                     .source = header_find(units->header, STR("source")),
	                     .crate = header_find(units->header, STR("crate")),
	                     .code = xcalloc(count, sizeof(Code)),
	                     .library_of = xcalloc(count, sizeof(Id)),
	                     .keeps = xcalloc(count, sizeof(bool))};
	pair_tests(&reader);
	read_symbols(&reader, symbols);
	place_bare_symbols(&reader);
	for (Id id = 0; id < count; id++) {
		const Code *code = &reader.code[id];
		bool unbuilt = code->listed ? !code->has_wide : build->units.items[id].cost == UNKNOWN;
		if (unbuilt && reader.library_of[id] != NO_ID)
			repeat_library(&reader, id);
	}
	return reader.code;
}

void
code_add_totals(Code *code, const Build *build)
{
	for (Id id = 0; id < build->units.count; id++) {
		const Unit *unit = &build->units.items[id];
		bool has_backend = unit->backend != UNKNOWN || unit->kind == UNIT_CHECK;
		if (code[id].listed || unit->frontend == UNKNOWN || !has_backend)
			continue;
		Nanos metadata = MIN(MAX(unit->metadata, 0), unit->frontend);
		code[id].listed = code[id].has_wide = true;
		code[id].wide = (Work){unit->frontend - metadata, metadata, MAX(unit->backend, 0)};
	}
}
