/* The second pass as a whole: so many units at a time, each with its share of a bounded time. */
#ifndef RECORD_QUEUE_H
#define RECORD_QUEUE_H

#include "base/table/reader.h"
#include "base/words.h"

#define QUEUE_COLUMNS "unit,capture,frontend_ms"
#define QUEUE_BUILD_COLUMNS "jobs,cores,wall_ms"

/*
 * Runs COMMAND for each row of UNITS in turn, with the unit, its capture and the whole seconds that
 * it may take. BUILD is the row of the timed build. Returns false if any run failed.
 */
bool queue_run(const Table *units, const Row *build, Words command);

#endif
