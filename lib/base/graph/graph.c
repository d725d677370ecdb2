#include "base/graph/graph.h"

#include <stdlib.h>

#include "base/diag.h"

/* A counting sort starts with each node's count in first[node + 2]. */
static Graph
start_counting(size_t node_count, size_t edge_count)
{
	if (edge_count > UINT32_MAX)
		die("over four billion edges");
	return (Graph){node_count, xcalloc(node_count + 2, sizeof(uint32_t)),
	               xcalloc(edge_count, sizeof(Id))};
}

/* After this first[node + 1] is where the node's next target goes, and so ends up as its end. */
static void
end_counting(Graph *graph)
{
	for (size_t i = 2; i < graph->node_count + 2; i++)
		graph->first[i] += graph->first[i - 1];
}

static void
drop_repeats(Graph *graph)
{
	uint32_t kept = 0;
	for (uint32_t node = 0, at = 0; node < graph->node_count; node++) {
		for (Id last = NO_ID; at < graph->first[node + 1]; at++)
			if (graph->targets[at] != last)
				last = graph->targets[kept++] = graph->targets[at];
		graph->first[node + 1] = kept;
	}
}

/* Grouping by target and then reversing leaves the targets sorted. */
Graph
graph_build(size_t node_count, const Edge *edges, size_t edge_count)
{
	Graph reversed = start_counting(node_count, edge_count);
	for (size_t i = 0; i < edge_count; i++)
		reversed.first[edges[i].to + 2]++;
	end_counting(&reversed);
	for (size_t i = 0; i < edge_count; i++)
		reversed.targets[reversed.first[edges[i].to + 1]++] = edges[i].from;
	Graph graph = graph_reverse(&reversed);
	graph_free(&reversed);
	drop_repeats(&graph);
	return graph;
}

Graph
graph_reverse(const Graph *graph)
{
	size_t edge_count = graph->first[graph->node_count];
	Graph reversed = start_counting(graph->node_count, edge_count);
	for (size_t i = 0; i < edge_count; i++)
		reversed.first[graph->targets[i] + 2]++;
	end_counting(&reversed);
	for (Id node = 0; node < graph->node_count; node++) {
		Ids targets = graph_targets(graph, node);
		for (size_t i = 0; i < targets.count; i++)
			reversed.targets[reversed.first[targets.items[i] + 1]++] = node;
	}
	return reversed;
}

Graph
graph_group(const Id *group_of, size_t member_count, size_t group_count)
{
	Graph groups = start_counting(group_count, member_count);
	for (Id member = 0; member < member_count; member++)
		groups.first[group_of[member] + 2]++;
	end_counting(&groups);
	for (Id member = 0; member < member_count; member++)
		groups.targets[groups.first[group_of[member] + 1]++] = member;
	return groups;
}

void
graph_free(Graph *graph)
{
	free(graph->first);
	free(graph->targets);
	*graph = (Graph){0};
}

void
graph_reach(const Graph *graph, bool *marked)
{
	IdList unvisited = {0};
	for (Id node = 0; node < graph->node_count; node++)
		if (marked[node])
			VEC_PUSH(unvisited, node);
	while (unvisited.count) {
		Ids targets = graph_targets(graph, unvisited.items[--unvisited.count]);
		for (size_t i = 0; i < targets.count; i++) {
			if (!marked[targets.items[i]])
				VEC_PUSH(unvisited, targets.items[i]);
			marked[targets.items[i]] = true;
		}
	}
	free(unvisited.items);
}
