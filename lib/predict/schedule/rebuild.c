#include "predict/schedule/rebuild.h"

#include <stdlib.h>

#include "base/path.h"
#include "base/rank.h"
#include "predict/schedule/units.h"

/* Where the workspace is does not matter, so long as both paths start from the same place. */
static bool
covers(Str source, const char *file)
{
	char *outer = path_resolve(STR("/<workspace>"), source);
	char *inner = path_resolve(STR("/<workspace>"), str_from(file));
	Str rest = str_from(inner);
	bool covered = strcmp(outer, inner) == 0 || path_eat_folder(&rest, str_from(outer));
	free(outer);
	free(inner);
	return covered;
}

size_t
mark_readers(bool *marked, const Build *build, TableReader *sources, const char *file)
{
	Column unit = header_need(&sources->header, STR("unit"));
	Column path = header_need(&sources->header, STR("file"));
	size_t count = 0;
	for (const Row *row; (row = table_next(sources));) {
		Id id = unit_of_row(build, row, unit);
		bool reads = !file || covers(row_name(row, path), file);
		count += reads && !marked[id];
		marked[id] |= reads;
	}
	return count;
}

Rebuild *
rebuild_new(const Build *clean)
{
	Rebuild *rebuild = xcalloc(1, sizeof *rebuild);
	Graph deps = build_graph(clean);
	rebuild->clean = clean;
	rebuild->build = build_copy(clean);
	rebuild->dependents = graph_reverse(&deps);
	rebuild->simulator = simulator_new(&rebuild->build);
	rebuild->dirty = xcalloc(clean->units.count, sizeof *rebuild->dirty);
	graph_free(&deps);
	return rebuild;
}

const Schedule *
rebuild_run(Rebuild *rebuild, const bool *edited, const Setup *setup)
{
	size_t count = rebuild->clean->units.count;
	memcpy(rebuild->dirty, edited, count * sizeof *edited);
	graph_reach(&rebuild->dependents, rebuild->dirty);
	rebuild->dirty_count = 0;
	for (Id id = 0; id < count; id++) {
		rebuild->build.units.items[id].cost =
		    rebuild->dirty[id] ? rebuild->clean->units.items[id].cost : 0;
		rebuild->dirty_count += rebuild->dirty[id];
	}
	const Schedule *schedule = simulate(rebuild->simulator, setup);
	rebuild->total = 0;
	for (Id id = 0; id < count; id++)
		rebuild->total += schedule->slots[id].finish - schedule->slots[id].start;
	return schedule;
}

EditCost
edit_cost(Rebuild *rebuild, const bool *edited, const Setup *setup)
{
	Nanos wait = rebuild_run(rebuild, edited, setup)->wall;
	return (EditCost){NO_ID, rebuild->dirty_count, rebuild->total, wait};
}

EditCosts
rank_edits(Rebuild *rebuild, TableReader *sources, const Setup *setup)
{
	const Build *build = rebuild->clean;
	bool *listed = xcalloc(build->units.count, sizeof *listed);
	bool *edited = xcalloc(build->units.count, sizeof *edited);
	EditCost *by_unit = xcalloc(build->units.count, sizeof *by_unit);
	VEC(Ranked) waits = {0};
	mark_readers(listed, build, sources, NULL);
	for (Id id = 0; id < build->units.count; id++) {
		if (!listed[id] || build->units.items[id].kind == UNIT_RUN)
			continue;
		edited[id] = true;
		by_unit[id] = edit_cost(rebuild, edited, setup);
		by_unit[id].unit = id;
		edited[id] = false;
		VEC_PUSH(waits, (Ranked){by_unit[id].wait, build_name(build, id), id});
	}
	rank(waits.items, waits.count);
	EditCosts costs = {0};
	for (size_t i = 0; i < waits.count; i++)
		VEC_PUSH(costs, by_unit[waits.items[i].id]);
	free(waits.items);
	free(by_unit);
	free(edited);
	free(listed);
	return costs;
}
