/* What surrounds a unit in a build: when its inputs are there, who waits for it, what else runs. */
#ifndef SPLIT_SURROUNDINGS_H
#define SPLIT_SURROUNDINGS_H

#include "analyse/split/forecast.h"

/* What a person's work is worth, as the time that it must save. */
typedef struct {
	double crate, module, item; /* to make one, to name one in the plan, and to move one alone */
	double crossing;            /* to offer a symbol to another crate */
} Effort;

typedef struct {
	Nanos *earliest;   /* by symbol of the unit: when it could start to be compiled */
	Nanos *following;  /* likewise: the longest path that waits for its rmeta */
	Nanos last_path;   /* the longest that waits for all of the unit to finish */
	Nanos span;        /* how long the unit runs */
	double free_cores; /* on average meanwhile, its own included */
	double overhead;   /* of one more crate */
	double lowering_share;
	bool is_pipelined;
	Effort effort;
} Surroundings;

/* NOW is the forecast of PLAN, in which UNIT is whole. */
Surroundings surroundings_of(const Forecaster *forecaster, const Plan *plan, const Forecast *now,
                             Id unit);
void surroundings_free(Surroundings *around);

Effort effort_of(const Codebase *codebase, const Forecast *now, Id unit);

#endif
