/* The build that a plan would give, priced by the cost model and run by the simulator. */
#ifndef SPLIT_FORECAST_H
#define SPLIT_FORECAST_H

#include "analyse/split/plan.h"

typedef struct {
	const Codebase *codebase;
	Setup setup;
	Model model;
	uint32_t *upstream; /* by recorded unit */
} Forecaster;

typedef struct {
	Build build; /* a unit for each part, with the same id */
	Nanos wall;
} Forecast;

Forecaster forecaster_new(const Codebase *codebase);

/*
 * Cargo starts equal units in any order, so this takes the median of several, and sets the parts'
 * observed starts to repeat it. The plan has no cycle. Free the result with build_free.
 */
Forecast forecast(const Forecaster *forecaster, const Plan *plan);

/*
 * How much of a crate's instances of other crates' generics a SHARE of its code needs. It is more
 * than that share, since the common ones are needed everywhere.
 */
double instances_needed(double share);

#endif
