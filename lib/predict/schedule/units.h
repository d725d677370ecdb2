/* A build from a table of units, as critpath(1) describes it. Bad rows and cycles are fatal. */
#ifndef SCHEDULE_UNITS_H
#define SCHEDULE_UNITS_H

#include "base/table/filter.h"
#include "base/table/reader.h"
#include "predict/schedule/build.h"

/* For table_load. */
#define UNIT_COLUMNS "unit,deps,frontend_ms,cost_ms"

/* Each unit's id is its row. */
Build units_read(const Table *table);
/* The same, where times may be missing: an empty cost is UNKNOWN, and cannot be simulated. */
Build units_read_untimed(const Table *table);

/*
 * The share of UNIT's times that was not spent waiting for a core, by the cpu_ms of its ROW. A
 * build script may have waited for anything, so it keeps all.
 */
double unit_pace(const Unit *unit, const Row *row);

/* Scales each unit by that. */
void units_take_out_waits(Build *build, const Table *table);

/* Gives unit ID the kind, times and dependencies in ROW, which is of a table like that of units. */
void unit_replace(Build *build, Id id, const Row *row);

/* Refuses a build that has only last blockers, saying that PURPOSE needs more. */
void units_need_graph(const Build *build, const Table *table, const char *purpose);
/* Refuses a build in which some unit has no observed start. */
void units_need_starts(const Build *build, const Table *table);

/* Where a filter over a table of units writes their times. */
typedef struct {
	Column frontend, cost;
	Column metadata, backend, span, lists[3]; /* only those that the table has already */
	Buf texts[3];
} TimeColumns;

TimeColumns units_time_columns(Filter *filter, const Header *input);
/* Puts all of UNIT's times, CGUs included, in the row that the filter has begun. */
void units_set_times(Filter *filter, TimeColumns *columns, const Unit *unit);

/* The unit of BUILD that ROW, of another table, names in COLUMN. An unknown name is fatal. */
Id unit_of_row(const Build *build, const Row *row, Column column);

/* From a unit's own row: its column, or else the start of a name such as syn/lib. */
Str unit_package(const Row *unit);

#endif
