/* The code that rustc would no longer generate if a symbol called nothing. */
#ifndef JOIN_FREED_H
#define JOIN_FREED_H

#include "base/number.h"
#include "join/instance_graph.h"

/*
 * By symbol, the TIMES of its own nodes and of all that is reached only through them. A node that
 * IS_EXPORTED is generated for other crates, whoever calls it. The caller frees the array.
 */
Nanos *find_freed_times(const InstanceGraph *graph, const Nanos *times, const bool *is_exported);

#endif
