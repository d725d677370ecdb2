/* Finding owners for frontend work that a profile knows only for the crate as a whole. */
#ifndef JOIN_SPREAD_H
#define JOIN_SPREAD_H

#include "base/table/reader.h"
#include "base/table/writer.h"

#define SPREAD_COLUMNS "unit,symbol,phase,task,subject,shared,self_ms"

/* The task's subject for a declarative macro starts so. */
#define DECLARATIVE "macro_rules! "

/* All are of one unit. */
typedef struct {
	Table frontend; /* SPREAD_COLUMNS */
	Table backend;  /* from instance-blame -s */
	Table names;    /* from source-locate */
	Table macros;   /* from source-locate -m */
} UnitTables;

/*
 * Writes `unit symbol phase task subject self_ms shared_ms` for the rows of both sides.
 * Instantiation goes to the symbols as the backend did, a derive's expansion to the impls that it
 * made, and that of declarative macros is named after them, by the size of what each made.
 */
void spread_costs(const UnitTables *tables, TableWriter *out);

#endif
