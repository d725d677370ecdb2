/* From a profile's shares to a build's seconds. */
#ifndef JOIN_SCALE_H
#define JOIN_SCALE_H

#include "base/table/reader.h"

/*
 * Writes the frontend, metadata and backend rows of COSTS to stdout, scaled so that the first two
 * add up to each unit's frontend_ms in UNITS, and the third to its backend_ms. A last row for each
 * phase, with nothing but unit and phase, holds what is in no profile, such as rustc's start-up.
 *
 * TIMED, unless null, has the same columns, from the build that UNITS measured. Each stage then
 * keeps the time that it has there, and COSTS only says whose that time is.
 */
void scale_costs(const Table *costs, const Table *timed, const Table *units);

#endif
