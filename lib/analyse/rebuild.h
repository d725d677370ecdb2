/*
 * What an edit makes cargo build again. Each such unit is given the time of its clean build, which
 * incremental compilation can only shorten, so the wait is an upper bound.
 */
#ifndef ANALYSE_REBUILD_H
#define ANALYSE_REBUILD_H

#include "load/sources.h"

typedef struct {
	const Build *clean;
	Build build; /* in which the units that stay fresh take no time */
	Graph dependents;
	Simulator *simulator;
	const int64_t *dependent_counts; /* by unit */
	bool *dirty;                     /* by unit */
	size_t dirty_count;
	Nanos total; /* of the dirty units' times */
} Rebuild;

/* Marks the units that read FILE, or any file if it is null, and returns how many. */
size_t mark_readers(bool *marked, Sources sources, const char *file);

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

/* Each compiled unit that SOURCES lists, edited alone; the longest wait comes first. In a huge
 * build, those with the fewest dependents come last, with their times unknown. */
EditCosts rank_edits(Rebuild *rebuild, Sources sources, const Setup *setup);

#endif
