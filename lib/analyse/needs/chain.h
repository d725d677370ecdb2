/* Why one piece of code needs another: a shortest chain of references. */
#ifndef NEEDS_CHAIN_H
#define NEEDS_CHAIN_H

#include "base/table/writer.h"
#include "load/codebase.h"

/*
 * Writes "step link unit symbol title file" for each symbol on the way; no rows if there is none.
 * FROM and TO are paths of items, modules or crates, and one that names nothing is fatal. Where
 * references alone make no chain, it may also go from a type or trait to an impl tied to it.
 */
void put_chain(const Codebase *codebase, Str from, Str to, TableWriter *out);

#endif
