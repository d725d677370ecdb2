/* Why one piece of code needs another: a shortest chain of references. */
#ifndef NEEDS_CHAIN_H
#define NEEDS_CHAIN_H

#include "base/table/writer.h"
#include "load/codebase.h"

#define CHAIN_COLUMNS "step,link,unit,symbol,title,file"

typedef enum { END_NEITHER, END_START, END_GOAL } End;

/* Marks the symbols that PATH names as END. If there are none, that is fatal. */
void mark_end(const Codebase *codebase, Str path, End end, End *ends);

/* From a start to a goal over the edges of COUNT graphs, the goal first; empty if there is none. */
IdList shortest_chain(const Graph *graphs, size_t count, const End *ends);

/*
 * Writes CHAIN_COLUMNS for each symbol on the way; no rows if there is none.
 * FROM and TO are paths of items, modules or crates, and one that names nothing is fatal. Where
 * references alone make no chain, it may also go from a type or trait to an impl tied to it.
 * TO may also be an instance or a generic; see instance_chain.h.
 */
void put_chain(const Codebase *codebase, Str from, Str to, TableWriter *out);

#endif
