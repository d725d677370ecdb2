/* Why no split of a unit pays. These findings have only their verdict and reason set. */
#ifndef SPLIT_VERDICT_H
#define SPLIT_VERDICT_H

#include "analyse/split/planner.h"
#include "analyse/split/surroundings.h"

extern const char *const split_verdict_names[VERDICT_COUNT];

/* For a verdict that needs no figures. */
Finding plain_finding(SplitVerdict verdict);

/* For a unit that was searched in vain: the likeliest cause. */
Finding explain_futility(const Forecast *now, const Atoms *atoms, const Surroundings *around);

#endif
