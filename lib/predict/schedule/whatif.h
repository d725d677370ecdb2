/* Changes to a build, each priced by the wall time that it would save. */
#ifndef SCHEDULE_WHATIF_H
#define SCHEDULE_WHATIF_H

#include "predict/schedule/simulate.h"

typedef enum {
	CHANGE_UNIT, /* it takes less time */
	CHANGE_EDGE, /* it no longer depends on dep, which is still built */
	CHANGE_DOUBLE_JOBS,
	CHANGE_UNLIMITED_JOBS,
	CHANGE_PARALLEL_FRONTEND,
	CHANGE_BEST_ORDER,
	CHANGE_NO_PIPELINING,
	CHANGE_COUNT
} ChangeKind;

extern const char *const change_names[CHANGE_COUNT];

typedef struct {
	ChangeKind kind;
	Id unit, dep;      /* NO_ID where the kind has none */
	Nanos wall, saves; /* UNKNOWN if it was not tried */
} Change;

typedef VEC(Change) ChangeList;

/*
 * Tries every unit at FACTOR of its time, every edge on the critical path (under SETUP, or on
 * unlimited cores), and the changes to the whole build. The largest saving comes first. Of units
 * and edges only the MOST that promise most are tried, so that time grows only as the build does.
 */
ChangeList rank_changes(const Build *build, const Setup *setup, double factor, size_t most);

/* Within a tenth of 1, by chance, for the unit NAME. Runs 1 and 2 are opposites, and so on. */
double chance_factor(Str name, size_t run);

/* Wall times over some of the orders that cargo may give to units of equal priority. */
typedef struct {
	Nanos fastest, median, slowest;
} TieSpread;

TieSpread tie_spread(Simulator *simulator, const Setup *setup, size_t runs);

/*
 * Priorities for a Setup: the best start order that a short search finds, or null if none beats
 * SETUP's own. The caller frees them.
 */
int64_t *best_order(const Build *build, const Setup *setup);

#endif
