#include "base/graph/dominators.h"

#include <stdlib.h>

/* What ENTRY reaches, each after all that a depth-first search finds from it. Sets their PLACES. */
static IdList
post_order(const Graph *graph, Id entry, Id *places)
{
	IdList order = {0};
	IdList path = {0};
	uint32_t *followed = xcalloc(graph->node_count, sizeof *followed);
	places[entry] = 0;
	VEC_PUSH(path, entry);
	do {
		Id node = VEC_LAST(path);
		Ids targets = graph_targets(graph, node);
		Id next = followed[node] < targets.count ? targets.items[followed[node]++] : NO_ID;
		if (next == NO_ID) {
			places[node] = (Id)order.count;
			VEC_PUSH(order, path.items[--path.count]);
		} else if (places[next] == NO_ID) {
			places[next] = 0;
			VEC_PUSH(path, next);
		}
	} while (path.count);
	free(followed);
	free(path.items);
	return order;
}

/* Nodes are known by their places here, and a dominator's is the later. */
static Id
common_dominator(const Id *dominators, Id a, Id b)
{
	while (a != b)
		*(a < b ? &a : &b) = dominators[MIN(a, b)];
	return a;
}

static Id
dominator_of(Ids users, const Id *places, const Id *dominators)
{
	Id found = NO_ID;
	for (size_t i = 0; i < users.count; i++) {
		Id user = places[users.items[i]];
		if (user != NO_ID && dominators[user] != NO_ID)
			found = found == NO_ID ? user : common_dominator(dominators, found, user);
	}
	return found;
}

void
add_dominated_weights(const Graph *graph, Id entry, int64_t *weights)
{
	Id *places = no_ids(graph->node_count);
	IdList order = post_order(graph, entry, places);
	Graph users = graph_reverse(graph);
	Id *dominators = no_ids(order.count);
	Id last = order.count ? (Id)order.count - 1 : 0;
	dominators[last] = last;
	for (bool has_changed = true; has_changed;) {
		has_changed = false;
		for (Id place = last; place-- > 0;) {
			Id found = dominator_of(graph_targets(&users, order.items[place]), places, dominators);
			has_changed |= found != dominators[place];
			dominators[place] = found;
		}
	}
	for (Id place = 0; place < last; place++)
		weights[order.items[dominators[place]]] += weights[order.items[place]];
	free(dominators);
	graph_free(&users);
	free(order.items);
	free(places);
}
