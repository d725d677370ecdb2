#include "predict/schedule/units.h"

#include <stdlib.h>

#include "base/graph/order.h"
#include "predict/schedule/simulate.h"

typedef struct {
	Build *build;
	Column unit, kind, deps, frontend, cost, observed_start, graph;
	Column metadata, backend, lowering, llvm, lto, span, link;
	Nanos total;
	VEC(Nanos) list;
} UnitReader;

static Nanos
counted(UnitReader *reader, const Row *row, Column column, Nanos time)
{
	if (time > MAX_BUILD_TIME - reader->total)
		row_refuse(row, column, "takes the build past the limit of a year");
	reader->total += MAX(time, 0);
	return time;
}

static Nanos
read_time(UnitReader *reader, const Row *row, Column column)
{
	return counted(reader, row, column, row_time(row, column));
}

static Nanos *
read_times(UnitReader *reader, const Row *row, Column column, size_t *count)
{
	reader->list.count = 0;
	for (Str rest = row_text(row, column); rest.len;) {
		Str word = str_cut(&rest, ' ');
		Nanos time;
		if (!word.len)
			continue;
		if (parse_millionths(word, &time) || time < 0)
			row_refuse(row, column, "is not a list of milliseconds with spaces between");
		VEC_PUSH(reader->list, counted(reader, row, column, time));
	}
	*count = reader->list.count;
	Nanos *times = arena_alloc(&reader->build->arena, *count * sizeof *times);
	for (size_t i = 0; i < *count; i++)
		times[i] = reader->list.items[i];
	return times;
}

static int
largest_first(const void *a, const void *b)
{
	return compare_times(b, a);
}

/*
 * Without a measured span, it is what the cost leaves, as far as some number of threads gives it.
 */
static Nanos
guess_span(const Unit *unit, Nanos link)
{
	Nanos left = MAX(unit->cost, 0) - MAX(unit_frontend(unit), 0) - MAX(link, 0);
	Nanos shortest = codegen_span(&unit->codegen, UNLIMITED);
	Nanos longest = codegen_span(&unit->codegen, 1);
	return MIN(MAX(left, shortest), longest);
}

static void
read_codegen(UnitReader *reader, const Row *row, Unit *unit)
{
	Codegen *codegen = &unit->codegen;
	size_t llvm_count;
	codegen->lowering = read_times(reader, row, reader->lowering, &codegen->count);
	codegen->llvm = read_times(reader, row, reader->llvm, &llvm_count);
	if (llvm_count != codegen->count)
		die_at(row->place, "cgu_lowering has %zu times and cgu_llvm %zu; give each CGU one of both",
		       codegen->count, llvm_count);
	Nanos *lto = read_times(reader, row, reader->lto, &codegen->lto_count);
	sort(lto, codegen->lto_count, sizeof *lto, largest_first);
	codegen->lto = lto;
	codegen->span = read_time(reader, row, reader->span);
	if (codegen->span == UNKNOWN)
		codegen->span = codegen->count ? guess_span(unit, row_time(row, reader->link)) : 0;
}

static void
read_unit(UnitReader *reader, const Row *row, Unit *unit)
{
	if (row_text(row, reader->kind).len)
		unit->kind = (UnitKind)row_choice(row, reader->kind, unit_kind_names, UNIT_KIND_COUNT);
	unit->cost = read_time(reader, row, reader->cost);
	unit->frontend = read_time(reader, row, reader->frontend);
	unit->metadata = read_time(reader, row, reader->metadata);
	unit->backend = read_time(reader, row, reader->backend);
	unit->observed_start = row_time(row, reader->observed_start);
	if (unit->observed_start > MAX_BUILD_TIME)
		row_refuse(row, reader->observed_start, "is past the limit of a year");
	read_codegen(reader, row, unit);
}

static void
add_unit(UnitReader *reader, const Row *row)
{
	Str name = row_name(row, reader->unit);
	if (str_find(name, STR(",")))
		row_refuse(row, reader->unit, "has a comma, which separates deps; rename it");
	if (build_add(reader->build, name, UNIT_LIB) == NO_ID)
		row_refuse(row, reader->unit, "is listed twice; give each unit one row");
	read_unit(reader, row, &VEC_LAST(reader->build->units));
	reader->build->blockers_only |= str_equal_nocase(row_text(row, reader->graph), STR("blockers"));
}

/* What handing each task over takes, if the span is that of one thread; else UNKNOWN. */
static Nanos
handoff_of(const Codegen *codegen)
{
	Nanos excess = codegen->span - codegen_span(codegen, 1);
	return excess < 0 ? UNKNOWN : excess / (Nanos)MAX(codegen_tasks(codegen), 1);
}

/* Where threads hide the handoff, it is the median of the others. */
static void
find_handoffs(Build *build)
{
	VEC(Nanos) seen = {0};
	for (Id id = 0; id < build->units.count; id++) {
		Codegen *codegen = &build->units.items[id].codegen;
		codegen->handoff = handoff_of(codegen);
		if (codegen->handoff != UNKNOWN && codegen->count > 1)
			VEC_PUSH(seen, codegen->handoff);
	}
	VEC_SORT(seen, compare_times);
	for (Id id = 0; id < build->units.count; id++) {
		Codegen *codegen = &build->units.items[id].codegen;
		Nanos at_most = codegen->span / (Nanos)MAX(codegen_tasks(codegen), 1);
		if (codegen->handoff == UNKNOWN)
			codegen->handoff = seen.count ? MIN(seen.items[seen.count / 2], at_most) : 0;
	}
	free(seen.items);
}

static void
read_deps(Build *build, Id id, const Row *row, Column deps)
{
	for (Str rest = row_text(row, deps); rest.len;) {
		Str name = str_trim(str_cut(&rest, ','));
		if (!name.len)
			continue;
		Id dep = intern_find(&build->names, name);
		if (dep == NO_ID)
			die_at(
			    row->place,
			    "'%s' depends on the unknown unit '%.*s'; add a row for it, or take it out of deps",
			    build_name(build, id).ptr, STR_ARG(name));
		VEC_PUSH(build->units.items[id].deps, dep);
	}
}

static void
refuse_cycle(const Build *build, const Table *table)
{
	Graph graph = build_graph(build);
	IdList cycle = {0};
	free(graph_order(&graph, &cycle));
	if (cycle.count)
		die_at(table->rows.items[cycle.items[0]].place,
		       "the units form a cycle: %s; remove one of these dependencies",
		       graph_cycle_text(cycle, &build->names));
	graph_free(&graph);
}

static UnitReader
unit_reader(Build *build, const Header *header)
{
	return (UnitReader){build,
	                    .unit = header_need(header, STR("unit")),
	                    .kind = header_find(header, STR("kind")),
	                    .deps = header_find(header, STR("deps")),
	                    .frontend = header_find(header, STR("frontend_ms")),
	                    .cost = header_find(header, STR("cost_ms")),
	                    .observed_start = header_find(header, STR("observed_start_ms")),
	                    .graph = header_find(header, STR("graph")),
	                    .metadata = header_find(header, STR("metadata_ms")),
	                    .backend = header_find(header, STR("backend_ms")),
	                    .lowering = header_find(header, STR("cgu_lowering")),
	                    .llvm = header_find(header, STR("cgu_llvm")),
	                    .lto = header_find(header, STR("cgu_lto")),
	                    .span = header_find(header, STR("codegen_ms")),
	                    .link = header_find(header, STR("link_ms"))};
}

Build
units_read_untimed(const Table *table)
{
	Build build = {0};
	UnitReader reader = unit_reader(&build, table->header);
	for (Id id = 0; id < table->rows.count; id++)
		add_unit(&reader, &table->rows.items[id]);
	for (Id id = 0; id < table->rows.count; id++)
		read_deps(&build, id, &table->rows.items[id], reader.deps);
	refuse_cycle(&build, table);
	find_handoffs(&build);
	free(reader.list.items);
	return build;
}

void
unit_replace(Build *build, Id id, const Row *row)
{
	UnitReader reader = unit_reader(build, row->header);
	Unit *unit = &build->units.items[id];
	*unit = (Unit){.kind = unit->kind, .deps = {unit->deps.items, 0, unit->deps.capacity}};
	row_name(row, header_need(row->header, STR("cost_ms")));
	read_unit(&reader, row, unit);
	Nanos handoff = handoff_of(&unit->codegen);
	unit->codegen.handoff = MAX(handoff, 0);
	read_deps(build, id, row, reader.deps);
	free(reader.list.items);
}

Build
units_read(const Table *table)
{
	Build build = units_read_untimed(table);
	for (Id id = 0; id < build.units.count; id++)
		if (build.units.items[id].cost == UNKNOWN)
			die_at(table->rows.items[id].place,
			       "'%s' has no cost_ms; record the build, or price it with cost-model",
			       build_name(&build, id).ptr);
	return build;
}

double
unit_pace(const Unit *unit, const Row *row)
{
	Nanos cpu = time_in(row, "cpu_ms");
	Nanos on_one_thread = unit->cost - unit->codegen.span + codegen_span(&unit->codegen, 1);
	bool has_waited = unit->kind != UNIT_RUN && cpu != UNKNOWN && cpu < on_one_thread;
	return has_waited ? (double)cpu / (double)on_one_thread : 1;
}

void
units_take_out_waits(Build *build, const Table *table)
{
	for (Id id = 0; id < table->rows.count; id++)
		unit_scale(build, id, unit_pace(&build->units.items[id], &table->rows.items[id]));
}

void
units_need_graph(const Build *build, const Table *table, const char *purpose)
{
	if (build->blockers_only)
		die_at((Place){table->header->place.file, 0},
		       "%s needs the whole dependency graph, and a timings report holds only each unit's "
		       "last blocker; run 'cratetime record' to get it",
		       purpose);
}

void
units_need_starts(const Build *build, const Table *table)
{
	for (Id id = 0; id < build->units.count; id++)
		if (build->units.items[id].observed_start == UNKNOWN)
			die_at(table->rows.items[id].place,
			       "'%s' has no observed_start_ms; give the units of a real build",
			       build_name(build, id).ptr);
}

static Column
column_if_present(Filter *filter, const Header *input, Str name)
{
	return header_find(input, name) == NO_COLUMN ? NO_COLUMN : filter_column(filter, name);
}

TimeColumns
units_time_columns(Filter *filter, const Header *input)
{
	TimeColumns columns = {.frontend = filter_column(filter, STR("frontend_ms"))};
	columns.cost = filter_column(filter, STR("cost_ms"));
	columns.metadata = column_if_present(filter, input, STR("metadata_ms"));
	columns.backend = column_if_present(filter, input, STR("backend_ms"));
	columns.span = column_if_present(filter, input, STR("codegen_ms"));
	columns.lists[0] = column_if_present(filter, input, STR("cgu_lowering"));
	columns.lists[1] = column_if_present(filter, input, STR("cgu_llvm"));
	columns.lists[2] = column_if_present(filter, input, STR("cgu_lto"));
	return columns;
}

static void
set_time(Filter *filter, Column column, Nanos time)
{
	if (column != NO_COLUMN)
		filter_set_time(filter, column, time);
}

static void
set_times(Filter *filter, Column column, Buf *text, const Nanos *times, size_t count)
{
	text->len = 0;
	buf_add_times(text, times, count);
	if (column != NO_COLUMN)
		filter_set(filter, column, buf_str(text));
}

void
units_set_times(Filter *filter, TimeColumns *columns, const Unit *unit)
{
	const Codegen *codegen = &unit->codegen;
	set_time(filter, columns->frontend, unit->frontend);
	set_time(filter, columns->cost, unit->cost);
	set_time(filter, columns->metadata, unit->metadata);
	set_time(filter, columns->backend, unit->backend);
	set_time(filter, columns->span, codegen->count ? codegen->span : UNKNOWN);
	set_times(filter, columns->lists[0], &columns->texts[0], codegen->lowering, codegen->count);
	set_times(filter, columns->lists[1], &columns->texts[1], codegen->llvm, codegen->count);
	set_times(filter, columns->lists[2], &columns->texts[2], codegen->lto, codegen->lto_count);
}

Id
unit_of_row(const Build *build, const Row *row, Column column)
{
	Id unit = intern_find(&build->names, row_name(row, column));
	if (unit == NO_ID)
		row_refuse(row, column, "is not among the units; add a row for it there");
	return unit;
}

Str
unit_package(const Row *unit)
{
	Str package = text_in(unit, "package");
	Str name = text_in(unit, "unit");
	return package.len ? package : str_cut(&name, '/');
}
