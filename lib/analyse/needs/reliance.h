/* How much of each dependency a crate uses. */
#ifndef NEEDS_RELIANCE_H
#define NEEDS_RELIANCE_H

#include "base/table/writer.h"
#include "load/codebase.h"

/* Writes the table of dep-use(1), for the units of PACKAGE or, if that is empty, for all. */
void put_reliances(const Codebase *codebase, Str package, TableWriter *out);

#endif
