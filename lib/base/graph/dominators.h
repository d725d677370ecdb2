/* Which nodes can be reached only through which. */
#ifndef GRAPH_DOMINATORS_H
#define GRAPH_DOMINATORS_H

#include "base/graph/graph.h"

/*
 * Adds to each node's weight those of all the nodes that every path from ENTRY reaches through it.
 * This is Cooper, Harvey and Kennedy's iteration, which takes a few passes over a call graph.
 */
void add_dominated_weights(const Graph *graph, Id entry, int64_t *weights);

#endif
