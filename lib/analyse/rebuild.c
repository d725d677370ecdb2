#include "analyse/rebuild.h"

#include <stdlib.h>

#include "base/path.h"
#include "base/rank.h"
#include "base/text/private.h"

/* Where the workspace is does not matter, so long as both paths start from the same place. */
static bool
covers(Str source, const char *file)
{
	char *outer = path_resolve(STR("/<workspace>"), source);
	char *inner = path_resolve(STR("/<workspace>"), str_from(file));
	/* The workspace's own folder does not hold a package that is far from it. */
	bool covered =
	    path_lies_in(str_from(inner), str_from(outer)) &&
	    str_starts(source, STR(HIDDEN_FOLDERS)) == str_starts(str_from(file), STR(HIDDEN_FOLDERS));
	free(outer);
	free(inner);
	return covered;
}

size_t
mark_readers(bool *marked, Sources sources, const char *file)
{
	size_t count = 0;
	for (const Source *source = sources.items; source < sources.items + sources.count; source++) {
		bool reads = !file || covers(source->file, file);
		count += reads && !marked[source->unit];
		marked[source->unit] |= reads;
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
	rebuild->dependent_counts = cargo_priorities(clean);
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

/* The compiled units among SOURCES, those with the most dependents first. */
static EditCosts
list_edits(const Rebuild *rebuild, Sources sources)
{
	const Build *build = rebuild->clean;
	bool *listed = xcalloc(build->units.count, sizeof *listed);
	VEC(Ranked) units = {0};
	mark_readers(listed, sources, NULL);
	for (Id id = 0; id < build->units.count; id++)
		if (listed[id] && build->units.items[id].kind != UNIT_RUN)
			VEC_PUSH(units, (Ranked){rebuild->dependent_counts[id], build_name(build, id), id});
	rank(units.items, units.count);
	EditCosts costs = {0};
	for (size_t i = 0; i < units.count; i++)
		VEC_PUSH(costs,
		         (EditCost){units.items[i].id, (size_t)units.items[i].value + 1, UNKNOWN, UNKNOWN});
	free(units.items);
	free(listed);
	return costs;
}

/* Each edit takes a simulation of the whole build. This many units in all take half a second. */
enum { MOST_UNITS_SIMULATED = 1000000 };

EditCosts
rank_edits(Rebuild *rebuild, Sources sources, const Setup *setup)
{
	size_t count = rebuild->clean->units.count;
	EditCosts costs = list_edits(rebuild, sources);
	size_t tried = MIN(costs.count, MOST_UNITS_SIMULATED / (count + 1) + 1);
	bool *edited = xcalloc(count, sizeof *edited);
	EditCost *found = xcalloc(tried, sizeof *found);
	Ranked *waits = xcalloc(tried, sizeof *waits);
	for (Id i = 0; i < tried; i++) {
		Id unit = costs.items[i].unit;
		edited[unit] = true;
		found[i] = edit_cost(rebuild, edited, setup);
		found[i].unit = unit;
		edited[unit] = false;
		waits[i] = (Ranked){found[i].wait, build_name(rebuild->clean, unit), i};
	}
	rank(waits, tried);
	for (size_t i = 0; i < tried; i++)
		costs.items[i] = found[waits[i].id];
	free(waits);
	free(found);
	free(edited);
	return costs;
}
