/* What the planner found, as the tables of crate-split(1). */
#ifndef SPLIT_TABLES_H
#define SPLIT_TABLES_H

#include "analyse/split/planner.h"
#include "base/table/writer.h"

/* A row for each finding. */
void put_verdicts(const Planner *planner, TableWriter *out);

/* Writes all the tables into FOLDER. For WORKSPACE see chores.h. */
void write_plan(const Planner *planner, const char *folder, const char *workspace);

#endif
