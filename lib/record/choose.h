/* Which units are worth the deep pass. */
#ifndef RECORD_CHOOSE_H
#define RECORD_CHOOSE_H

#include "base/table/reader.h"
#include "base/table/writer.h"

/* The detail_reason of a unit from the timed build, if the second pass could take it. */
#define NOT_CHOSEN "it was not chosen"

/* For table_load: a recording's units, with the schedule that critpath adds. */
#define CHOOSE_COLUMNS \
	"unit,package,version,kind,member,startup_ms,cost_ms,start_ms,finish_ms,critical"

/*
 * Writes `unit cost_ms`, dearest first, for the members, the PACKAGES (NAME or NAME@VERSION) and
 * the units that hold 5% of the critical path. Warns of those that cannot be had.
 */
void choose_units(const Table *units, StrList packages, TableWriter *out);

#endif
