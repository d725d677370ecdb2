/* Units, edges and times as several of cargo's reports describe them. */
#ifndef CARGO_DESCRIBED_H
#define CARGO_DESCRIBED_H

#include "base/json/json.h"
#include "read/cargo/units.h"

/* The role of a target, as the unit graph and cargo's metadata describe one. */
Str report_role(const Json *target);

/* Cargo's numbers for units, which need not be dense. {0} is empty. */
typedef struct {
	Interner numbers;
	IdList units; /* by the id of a number; NO_ID for a unit that is left out */
} UnitIndex;

/* Refuses a number that is there already. */
void index_add(UnitIndex *index, int64_t number, Id unit, Place place);
/* NO_ID for a unit that is left out. An unknown number is refused. */
Id index_find(const UnitIndex *index, const Json *number);

/* Adds a unit as the graph and the log describe it, or returns NO_ID for a doctest. */
Id report_add_unit(CargoBuild *build, Str package_id, Str role, Str target, Str mode);
/* Adds the edge unless cargo's queue drops it: a test does not wait for its package's binary. */
void report_link(CargoBuild *build, Id unit, Id dep);
/* UNKNOWN if absent. */
Nanos report_seconds(const Json *seconds);

#endif
