/* A build from a table of units, as critpath(1) describes it. Bad rows and cycles are fatal. */
#ifndef SCHEDULE_UNITS_H
#define SCHEDULE_UNITS_H

#include "schedule/build.h"
#include "table/reader.h"

/* For table_load. */
#define UNIT_COLUMNS "unit,deps,frontend_ms,cost_ms"

/* Each unit's id is its row. */
Build units_read(const Table *table);
/* The same, where times may be missing: an empty cost is UNKNOWN, and cannot be simulated. */
Build units_read_untimed(const Table *table);

/* Refuses a build that has only last blockers, saying that PURPOSE needs more. */
void units_need_graph(const Build *build, const Table *table, const char *purpose);
/* Refuses a build in which some unit has no observed start. */
void units_need_starts(const Build *build, const Table *table);

/* Appends TIMES as the cgu_ columns hold them. */
void units_format_times(Buf *text, const Nanos *times, size_t count);

#endif
