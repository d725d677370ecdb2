/*
 * What an edit makes cargo build again. Each such unit is given the time of its clean build, which
 * incremental compilation can only shorten, so the wait is an upper bound.
 */
#ifndef SCHEDULE_REBUILD_H
#define SCHEDULE_REBUILD_H

#include "base/table/reader.h"
#include "predict/schedule/simulate.h"

typedef struct {
	const Build *clean;
	Build build; /* in which the units that stay fresh take no time */
	Graph dependents;
	Simulator *simulator;
	bool *dirty; /* by unit */
	size_t dirty_count;
	Nanos total; /* of the dirty units' times */
} Rebuild;

/*
 * Marks the units that read FILE, or any file if it is null, and returns how many. SOURCES is a
 * table of `unit file`, in which a folder stands for all that is under it.
 */
size_t mark_readers(bool *marked, const Build *build, TableReader *sources, const char *file);

Rebuild *rebuild_new(const Build *clean);
/* The build after a change to the EDITED units. It is valid until the next call. */
const Schedule *rebuild_run(Rebuild *rebuild, const bool *edited, const Setup *setup);

typedef struct {
	Id unit; /* the one edited, in a ranking */
	size_t rebuilds;
	Nanos total, wait;
} EditCost;

typedef VEC(EditCost) EditCosts;

EditCost edit_cost(Rebuild *rebuild, const bool *edited, const Setup *setup);

/* Each compiled unit that SOURCES lists, edited alone; the longest wait comes first. */
EditCosts rank_edits(Rebuild *rebuild, TableReader *sources, const Setup *setup);

#endif
