/* Strongly connected components: the largest groups of nodes that all need one another. */
#ifndef GRAPH_COMPONENTS_H
#define GRAPH_COMPONENTS_H

#include "base/graph/graph.h"

/* They are numbered from 0, each after all that it needs. */
typedef struct {
	Id *of_node;
	size_t count;
} Components;

/* Linear time and no recursion. The caller frees of_node. */
Components graph_components(const Graph *graph);

/* The graph among the groups that GROUP_OF puts the nodes in, less the edges within a group. */
Graph graph_condense(const Graph *graph, const Id *group_of, size_t group_count);

#endif
