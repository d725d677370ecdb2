#include "join/link.h"

#include <stdlib.h>

#include "base/table/index.h"
#include "join/symbols.h"
#include "read/rust/defpath.h"

typedef struct {
	const Table *units;
	Column crate, deps, kind, detail;
	Interner unit_names; /* by row */
	Names *names;
	Id current;      /* the unit that the next two are for */
	Interner crates; /* the crate names that it can see */
	IdList crate_units;
	Symbolizer symbolizer;
	Interner edges; /* the first four fields, each followed by a tab */
	VEC(bool) is_direct;
	Buf edge;
} Linker;

/* A proc-macro's or build script's dependencies are not the crate's own. */
static bool
passes_on_crates(const Linker *linker, const Row *unit)
{
	Str kind = row_text(unit, linker->kind);
	return !str_equal_nocase(kind, STR("proc-macro")) && !str_equal_nocase(kind, STR("run"));
}

/* Breadth first, so that of two versions of a crate the one that UNIT names itself is found. */
static void
find_visible_crates(Linker *linker, Id unit)
{
	intern_free(&linker->crates);
	linker->crate_units.count = 0;
	bool *is_queued = xcalloc(linker->units->rows.count, sizeof *is_queued);
	IdList queue = {0};
	VEC_PUSH(queue, unit);
	for (size_t i = 0; i < queue.count; i++) {
		const Row *row = &linker->units->rows.items[queue.items[i]];
		if (i && !passes_on_crates(linker, row))
			continue;
		if (i && intern(&linker->crates, row->fields[linker->crate]) == linker->crate_units.count)
			VEC_PUSH(linker->crate_units, queue.items[i]);
		for (Str rest = row->fields[linker->deps]; rest.len;) {
			Id dep = intern_find(&linker->unit_names, str_trim(str_cut(&rest, ',')));
			if (dep == NO_ID)
				row_refuse(row, linker->deps, "names a unit that is not in the table; add its row");
			if (!is_queued[dep])
				VEC_PUSH(queue, dep);
			is_queued[dep] = true;
		}
	}
	free(is_queued);
	free(queue.items);
	linker->current = unit;
}

static Id
unit_of_path(Linker *linker, Id unit, Str path)
{
	Str crate = defpath_crate(path);
	if (crate.ptr == path.ptr &&
	    str_equal(crate, linker->units->rows.items[unit].fields[linker->crate]))
		return unit;
	if (unit != linker->current)
		find_visible_crates(linker, unit);
	Id id = intern_find(&linker->crates, crate);
	return id < linker->crate_units.count ? linker->crate_units.items[id] : NO_ID;
}

/* Appends UNIT and the symbol of PATH. False if that is the crate itself, as for a macro. */
static bool
add_end(Linker *linker, Id unit, Str path)
{
	Str name = intern_key(&linker->unit_names, unit);
	/* Names that come from object files alone lack the types, and so would lose edges. */
	bool lacks_names =
	    str_equal(row_text(&linker->units->rows.items[unit], linker->detail), STR("code"));
	CrateNames *names = lacks_names ? NULL : names_of_unit(linker->names, name);
	str_eat(&path, STR("::"));
	Str symbol = symbol_of(&linker->symbolizer, names, path, STR(""));
	buf_add(&linker->edge, name);
	buf_add_char(&linker->edge, '\t');
	buf_add(&linker->edge, symbol);
	buf_add_char(&linker->edge, '\t');
	return defpath_parent(symbol).len > 0;
}

static void
add_edge(Linker *linker, Id unit, Str from, Id to_unit, Str to, bool is_direct)
{
	if (to_unit == NO_ID ||
	    !str_equal(linker->units->rows.items[to_unit].fields[linker->crate], defpath_crate(to)))
		to_unit = unit_of_path(linker, unit, to);
	linker->edge.len = 0;
	if (to_unit == NO_ID || !add_end(linker, unit, from))
		return;
	size_t half = linker->edge.len;
	if (!add_end(linker, to_unit, to) ||
	    str_equal((Str){linker->edge.ptr, half}, str_skip(buf_str(&linker->edge), half)))
		return;
	Id id = intern(&linker->edges, buf_str(&linker->edge));
	if (id == linker->is_direct.count)
		VEC_PUSH(linker->is_direct, false);
	linker->is_direct.items[id] |= is_direct;
}

/* The standard library has its own hashbrown and libc, which no unit of the build made. */
static bool
is_from_toolchain(Str path, Str output, Id to_unit)
{
	return to_unit == NO_ID && str_eat(&output, STR("lib")) &&
	       str_eat(&output, defpath_crate(path)) && str_starts(output, STR("-"));
}

static void
index_units(Linker *linker)
{
	const Table *units = linker->units;
	Column name = header_need(units->header, STR("unit"));
	linker->crate = header_need(units->header, STR("crate"));
	linker->deps = header_need(units->header, STR("deps"));
	linker->kind = header_find(units->header, STR("kind"));
	linker->detail = header_find(units->header, STR("detail"));
	linker->unit_names = table_index(units, name);
}

void
link_references(TableReader *references, const Table *units, Names *names, TableWriter *out)
{
	Linker linker = {
	    .units = units, .names = names, .current = NO_ID, .symbolizer = {.own_only = true}};
	index_units(&linker);
	Column unit = header_need(&references->header, STR("unit"));
	Column from = header_need(&references->header, STR("from"));
	Column to = header_need(&references->header, STR("to"));
	Column to_unit = header_find(&references->header, STR("to_unit"));
	Column output = header_find(&references->header, STR("output"));
	Column kind = header_find(&references->header, STR("edge_kind"));
	for (const Row *row; (row = table_next(references));) {
		Id id = row_reference(row, unit, &linker.unit_names, units);
		Id owner = intern_find(&linker.unit_names, row_text(row, to_unit));
		if (!is_from_toolchain(row_name(row, to), row_text(row, output), owner))
			add_edge(&linker, id, row_name(row, from), owner, row_name(row, to),
			         !str_equal_nocase(row_text(row, kind), STR("impl")));
	}

	Id *sorted = intern_sorted(&linker.edges);
	put_header(out, EDGE_COLUMNS);
	for (size_t i = 0; i < intern_count(&linker.edges); i++) {
		buf_add(&out->pending, intern_key(&linker.edges, sorted[i]));
		put_field(out, linker.is_direct.items[sorted[i]] ? STR("direct") : STR("impl"));
		end_row(out);
	}
	free(sorted);
}
