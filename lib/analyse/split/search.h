/* The best split of one unit. */
#ifndef SPLIT_SEARCH_H
#define SPLIT_SEARCH_H

#include "analyse/needs/atoms.h"
#include "analyse/split/surroundings.h"

typedef struct {
	Plan plan;
	Forecast forecast;
	double effort;
} Outcome;

/*
 * Looks for the split of the unit of ATOMS, on top of PLAN, with the least wall time plus effort.
 * If that is less than WALL, it is put in BEST, which is then the caller's to free.
 */
bool search_split(const Forecaster *forecaster, const Plan *plan, const Atoms *atoms,
                  const Surroundings *around, Nanos wall, Outcome *best);

void outcome_free(Outcome *outcome);

#endif
