/* Graphs without cycles: their order, and how much rests on each node. */
#ifndef GRAPH_ORDER_H
#define GRAPH_ORDER_H

#include "base/graph/graph.h"

/*
 * Every node, each after all that it needs; the caller frees the array. If there is a cycle the
 * result is null, and *CYCLE gets nodes of which each needs the next, and the last the first.
 */
Id *graph_order(const Graph *graph, IdList *cycle);

/* "a -> b -> a", the caller's to free. */
char *graph_cycle_text(IdList cycle, const Interner *names);

/*
 * By node, how many others need it, directly or not; the caller frees the array. ORDER is from
 * graph_order. This takes nodes * edges / 128 steps, in linear memory.
 */
uint32_t *graph_count_dependents(const Graph *graph, const Id *order);

#endif
