#include "join/freed.h"

#include <stdlib.h>

#include "base/graph/dominators.h"

/* The symbols come first, each standing for all its nodes. */
static Id
place_of(const InstanceGraph *graph, Id node)
{
	Id symbol = graph->nodes.items[node].symbol;
	return symbol == NO_ID ? (Id)intern_count(&graph->symbols) + node : symbol;
}

Nanos *
find_freed_times(const InstanceGraph *graph, const Nanos *times, const bool *is_exported)
{
	Id entry = (Id)(intern_count(&graph->symbols) + graph->nodes.count);
	Nanos *weights = xcalloc(entry + 1, sizeof *weights);
	bool *is_needed = xcalloc(graph->nodes.count, sizeof *is_needed);
	EdgeList edges = {0};
	for (Id node = 0; node < graph->nodes.count; node++) {
		weights[place_of(graph, node)] += times[node];
		Ids needs = graph_targets(&graph->needs, node);
		for (const Id *need = needs.items; need < needs.items + needs.count; need++) {
			VEC_PUSH(edges, (Edge){place_of(graph, node), place_of(graph, *need)});
			is_needed[*need] |= *need != node;
		}
	}
	for (Id node = 0; node < graph->nodes.count; node++)
		if (!is_needed[node] || (is_exported[node] && graph->nodes.items[node].symbol != NO_ID))
			VEC_PUSH(edges, (Edge){entry, place_of(graph, node)});
	Graph calls = graph_build(entry + 1, edges.items, edges.count);
	add_dominated_weights(&calls, entry, weights);
	graph_free(&calls);
	free(edges.items);
	free(is_needed);
	return weights;
}
