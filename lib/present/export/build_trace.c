#include "present/export/build_trace.h"

#include <stdlib.h>

#include "base/rank.h"
#include "predict/schedule/build.h"

enum { BUILD_PROCESS = 1, SYMBOLS_PROCESS };

static const char *const STEP_NAMES[] = {"frontend", "metadata", "backend", "link"};

static Nanos
moment(const Row *unit, Str name)
{
	Column column = header_need(unit->header, name);
	row_name(unit, column);
	Nanos time = row_time(unit, column);
	if (time > MAX_BUILD_TIME)
		row_refuse(unit, column, "is past the limit of a year");
	return time;
}

/* Earliest first. */
static Ranked *
order_units(const Table *units, Str column)
{
	Ranked *order = xcalloc(units->rows.count, sizeof *order);
	for (Id id = 0; id < units->rows.count; id++) {
		const Row *unit = &units->rows.items[id];
		order[id] = (Ranked){-moment(unit, column),
		                     row_name(unit, header_need(unit->header, STR("unit"))), id};
	}
	rank(order, units->rows.count);
	return order;
}

static void
trace_unit(Trace *trace, const Row *unit, Str name, Track track)
{
	Nanos start = moment(unit, STR("start_ms"));
	Nanos finish = MAX(moment(unit, STR("finish_ms")), start);
	bool is_critical = count_in(unit, "critical") == 1;
	trace_span(trace, &(Span){track, start, finish - start, name,
	                          is_critical ? STR("unit,critical") : STR("unit"),
	                          is_critical ? STR("on the critical path") : STR("")});
	Nanos times[STEPS];
	divide_unit(unit, times);
	for (ShownPhase step = STEP_FRONTEND; step < STEP_OTHER; step++) {
		Nanos time = MIN(times[step], finish - start);
		if (time)
			trace_span(trace,
			           &(Span){track, start, time, str_from(STEP_NAMES[step]), STR("step"), name});
		start += time;
	}
}

typedef VEC(Nanos) Lanes; /* when each is free again */

/*
 * The critical path has lanes of its own, in the same process. It needs two where units pipeline.
 */
static Track
take_lane(Trace *trace, Lanes *lanes, const Row *unit)
{
	enum { PATH_LANES = 1000 };
	bool is_critical = count_in(unit, "critical") == 1;
	Lanes *own = &lanes[is_critical];
	uint32_t lane = 0;
	while (lane < own->count && own->items[lane] > moment(unit, STR("start_ms")))
		lane++;
	Track track = {BUILD_PROCESS, 10 + lane + (is_critical ? 0 : PATH_LANES)};
	if (lane == own->count) {
		VEC_PUSH(*own, 0);
		char *name = format_text("%s %u", is_critical ? "critical path" : "other units", lane + 1);
		trace_name_thread(trace, track, str_from(name));
		free(name);
	}
	own->items[lane] = moment(unit, STR("finish_ms"));
	return track;
}

void
trace_units(Trace *trace, const Table *units)
{
	size_t count = units->rows.count;
	Ranked *starts = order_units(units, STR("start_ms"));
	Ranked *finishes = order_units(units, STR("finish_ms"));
	Lanes lanes[2] = {0};
	trace_name_process(trace, BUILD_PROCESS, STR("cargo"));
	for (size_t i = 0; i < count; i++) {
		const Row *unit = &units->rows.items[starts[i].id];
		trace_unit(trace, unit, starts[i].name, take_lane(trace, lanes, unit));
	}
	for (size_t started = 0, finished = 0; finished < count;) {
		Nanos now = -finishes[finished].value;
		now = started < count ? MIN(now, -starts[started].value) : now;
		while (started < count && -starts[started].value <= now)
			started++;
		while (finished < count && -finishes[finished].value <= now)
			finished++;
		trace_count(trace, BUILD_PROCESS, "units running", now, MAX(started, finished) - finished);
	}
	free(lanes[0].items);
	free(lanes[1].items);
	free(starts);
	free(finishes);
}

/* Where the next child of a node goes. */
typedef struct {
	uint32_t thread;
	Nanos next;
} NextChild;

/* Largest first, and a parent before a child of the same size. */
static Ranked *
rank_nodes(const CostTree *tree)
{
	Ranked *ranked = xcalloc(tree->nodes.count, sizeof *ranked);
	for (Id id = 0; id < tree->nodes.count; id++)
		ranked[id] = (Ranked){tree->nodes.items[id].total, .id = id};
	rank(ranked, tree->nodes.count);
	return ranked;
}

void
trace_symbols(Trace *trace, const Table *units, TableReader *symbols, size_t most)
{
	CostTree tree = {0};
	tree_add_build(&tree, units, symbols);
	tree_sum(&tree);
	const TreeNode *nodes = tree.nodes.items;
	bool *has_symbols = xcalloc(tree.nodes.count, sizeof *has_symbols);
	for (Id id = 0; id < tree.nodes.count; id++)
		if (nodes[id].depth == 2)
			has_symbols[nodes[nodes[id].parent].parent] = true;

	Ranked *ranked = rank_nodes(&tree);
	NextChild *cursors = xcalloc(tree.nodes.count, sizeof *cursors);
	uint32_t threads = 10;
	trace_name_process(trace, SYMBOLS_PROCESS, STR("symbols, by cost and not by time of day"));
	for (size_t i = 0; i < tree.nodes.count && most && ranked[i].value; i++) {
		Id id = ranked[i].id;
		Id parent = nodes[id].parent;
		if (parent == NO_ID && has_symbols[id]) { /* a unit's node is its row */
			cursors[id] = (NextChild){threads++, moment(&units->rows.items[id], STR("start_ms"))};
			trace_name_thread(trace, (Track){SYMBOLS_PROCESS, cursors[id].thread},
			                  tree_name(&tree, id));
		} else if (parent != NO_ID && cursors[parent].thread) {
			cursors[id] = cursors[parent];
			cursors[parent].next += nodes[id].total;
		} else {
			continue;
		}
		trace_span(trace, &(Span){{SYMBOLS_PROCESS, cursors[id].thread},
		                          cursors[id].next,
		                          nodes[id].total,
		                          tree_name(&tree, id),
		                          .category = STR("cost")});
		most--;
	}
	free(cursors);
	free(ranked);
	free(has_symbols);
}
