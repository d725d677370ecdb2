#include "base/graph/order.h"

#include <stdlib.h>

#include "base/buf.h"

enum { BATCH_WORDS = 8, BATCH_NODES = 64 * BATCH_WORDS };

typedef enum { UNSEEN, ON_PATH, PLACED } NodeState;

/* A subset of one batch of nodes. */
typedef struct {
	uint64_t words[BATCH_WORDS];
} Subset;

static void
copy_cycle(IdList path, Id start, IdList *cycle)
{
	size_t at = 0;
	while (path.items[at] != start)
		at++;
	for (; at < path.count; at++)
		VEC_PUSH(*cycle, path.items[at]);
}

Id *
graph_order(const Graph *graph, IdList *cycle)
{
	Id *order = xcalloc(graph->node_count, sizeof *order);
	uint32_t *followed = xcalloc(graph->node_count, sizeof *followed);
	NodeState *visits = xcalloc(graph->node_count, sizeof *visits);
	IdList path = {0};
	size_t placed = 0;
	for (Id root = 0; order && root < graph->node_count; root++) {
		if (visits[root] == UNSEEN)
			VEC_PUSH(path, root);
		while (order && path.count) {
			Id node = VEC_LAST(path);
			Ids targets = graph_targets(graph, node);
			visits[node] = ON_PATH;
			if (followed[node] == targets.count) {
				visits[node] = PLACED;
				order[placed++] = path.items[--path.count];
				continue;
			}
			Id next = targets.items[followed[node]++];
			if (visits[next] == UNSEEN) {
				VEC_PUSH(path, next);
			} else if (visits[next] == ON_PATH) {
				copy_cycle(path, next, cycle);
				free(order);
				order = NULL;
			}
		}
	}
	free(path.items);
	free(visits);
	free(followed);
	return order;
}

char *
graph_cycle_text(IdList cycle, const Interner *names)
{
	Buf text = {0};
	for (size_t i = 0; i < cycle.count; i++)
		buf_printf(&text, "%s -> ", intern_key(names, cycle.items[i]).ptr);
	buf_printf(&text, "%s", intern_key(names, cycle.items[0]).ptr);
	return text.ptr;
}

static uint32_t
count_members(const Subset *subset)
{
	uint64_t count = 0;
	for (size_t i = 0; i < BATCH_WORDS; i++) {
		uint64_t word = subset->words[i];
		word -= word >> 1 & 0x5555555555555555U;
		word = (word & 0x3333333333333333U) + (word >> 2 & 0x3333333333333333U);
		count += ((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U >> 56;
	}
	return (uint32_t)count;
}

/* Each batch of nodes flows, as bits, down to all that they need. */
uint32_t *
graph_count_dependents(const Graph *graph, const Id *order)
{
	uint32_t *counts = xcalloc(graph->node_count, sizeof *counts);
	Subset *dependents = xcalloc(graph->node_count, sizeof *dependents);
	for (size_t batch = 0; batch < graph->node_count; batch += BATCH_NODES) {
		for (size_t at = MIN(batch + BATCH_NODES, graph->node_count); at-- > 0;) {
			Id node = order[at];
			Subset flowing = dependents[node];
			dependents[node] = (Subset){0};
			uint32_t count = count_members(&flowing);
			counts[node] += count;
			if (at >= batch)
				flowing.words[(at - batch) / 64] |= (uint64_t)1 << at % 64;
			else if (!count)
				continue;
			Ids targets = graph_targets(graph, node);
			for (size_t i = 0; i < targets.count; i++)
				for (size_t word = 0; word < BATCH_WORDS; word++)
					dependents[targets.items[i]].words[word] |= flowing.words[word];
		}
	}
	free(dependents);
	return counts;
}
