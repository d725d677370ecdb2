/* Tarjan's algorithm, with the path on a stack of its own. */
#include "base/graph/components.h"

#include <stdlib.h>

enum { UNSEEN = 0 };

/* A node on the path. */
typedef struct {
	Id node;
	uint32_t next_edge;
	uint32_t lowest; /* the earliest arrival that it is known to reach */
} PathNode;

typedef struct {
	const Graph *graph;
	Components found;
	uint32_t *arrival; /* by node: its height in open, and NO_ID once it has a component */
	IdList open;
	VEC(PathNode) path;
} ComponentSearch;

static void
enter(ComponentSearch *search, Id node)
{
	VEC_PUSH(search->open, node);
	search->arrival[node] = (uint32_t)search->open.count;
	VEC_PUSH(search->path, (PathNode){node, search->graph->first[node], search->arrival[node]});
}

static void
leave(ComponentSearch *search)
{
	PathNode step = search->path.items[--search->path.count];
	if (step.lowest < search->arrival[step.node]) {
		VEC_LAST(search->path).lowest = MIN(VEC_LAST(search->path).lowest, step.lowest);
		return;
	}
	while (search->open.count >= step.lowest) {
		Id member = search->open.items[--search->open.count];
		search->found.of_node[member] = (Id)search->found.count;
		search->arrival[member] = NO_ID;
	}
	search->found.count++;
}

static void
advance(ComponentSearch *search)
{
	PathNode *step = &VEC_LAST(search->path);
	for (uint32_t end = search->graph->first[step->node + 1]; step->next_edge < end;) {
		Id target = search->graph->targets[step->next_edge++];
		if (search->arrival[target] == UNSEEN) {
			enter(search, target);
			return;
		}
		step->lowest = MIN(step->lowest, search->arrival[target]);
	}
	leave(search);
}

Components
graph_components(const Graph *graph)
{
	ComponentSearch search = {.graph = graph,
	                          .found.of_node = xcalloc(graph->node_count, sizeof(Id)),
	                          .arrival = xcalloc(graph->node_count, sizeof(uint32_t))};
	for (Id root = 0; root < graph->node_count; root++) {
		if (search.arrival[root] == UNSEEN)
			enter(&search, root);
		while (search.path.count)
			advance(&search);
	}
	free(search.arrival);
	free(search.open.items);
	free(search.path.items);
	return search.found;
}

Graph
graph_condense(const Graph *graph, const Id *group_of, size_t group_count)
{
	EdgeList edges = {0};
	for (Id node = 0; node < graph->node_count; node++) {
		Ids targets = graph_targets(graph, node);
		for (size_t i = 0; i < targets.count; i++)
			if (group_of[node] != group_of[targets.items[i]])
				VEC_PUSH(edges, (Edge){group_of[node], group_of[targets.items[i]]});
	}
	Graph condensed = graph_build(group_count, edges.items, edges.count);
	free(edges.items);
	return condensed;
}
