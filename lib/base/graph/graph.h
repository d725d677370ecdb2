/*
 * A directed graph in two flat arrays. Nodes are the ids from 0, and an edge leads from a node to
 * one that it needs. Nothing here recurses, and all takes time linear in nodes and edges.
 */
#ifndef GRAPH_GRAPH_H
#define GRAPH_GRAPH_H

#include "base/intern.h"

typedef struct {
	Id from, to;
} Edge;

typedef VEC(Edge) EdgeList;

typedef struct {
	size_t node_count;
	uint32_t *first; /* by node, and one more: where its targets start */
	Id *targets;
} Graph;

/* Ids that belong to someone else. */
typedef struct {
	const Id *items;
	size_t count;
} Ids;

/* Each node's targets come out ascending and without repeats. */
Graph graph_build(size_t node_count, const Edge *edges, size_t edge_count);
Graph graph_reverse(const Graph *graph);
/* Not a graph, but stored as one: the targets of each group are its members, ascending. */
Graph graph_group(const Id *group_of, size_t member_count, size_t group_count);
void graph_free(Graph *graph);

static inline Ids
graph_targets(const Graph *graph, Id node)
{
	return (Ids){graph->targets + graph->first[node], graph->first[node + 1] - graph->first[node]};
}

/* Marks, by node, all that the marked nodes lead to. */
void graph_reach(const Graph *graph, bool *marked);

/* For a short list. */
static inline bool
has_edge(EdgeList edges, Edge edge)
{
	for (size_t i = 0; i < edges.count; i++)
		if (edges.items[i].from == edge.from && edges.items[i].to == edge.to)
			return true;
	return false;
}

#endif
