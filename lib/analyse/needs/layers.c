/* Greedily: the next layer is the group that needs the rest least, for how much they need it. */
#include "analyse/needs/layers.h"

#include <stdlib.h>

#include "base/graph/heap.h"

enum { OUTWARD, INWARD };

typedef struct {
	int64_t edges[2]; /* between it and the groups that have no height yet */
	bool is_touched;
} OpenEdges;

typedef struct {
	const Graph *graphs[2];
	const Id *group_of;
	OpenEdges *tallies;
	IdList touched;
} Layering;

static HeapEntry
entry_of(const OpenEdges *tally, Id group)
{
	int64_t all = tally->edges[OUTWARD] + tally->edges[INWARD];
	return (HeapEntry){all ? ((tally->edges[OUTWARD] << 24) + all - 1) / all : 0, group, group};
}

/* Adds STEP to the tallies at the far ends of NODE's edges. */
static void
count_edges(Layering *layering, Id node, int step)
{
	for (int way = OUTWARD; way <= INWARD; way++) {
		Ids ends = graph_targets(layering->graphs[way], node);
		for (size_t i = 0; i < ends.count; i++) {
			Id group = layering->group_of[ends.items[i]];
			OpenEdges *tally = &layering->tallies[group];
			if (group == layering->group_of[node])
				continue;
			tally->edges[!way] += step;
			if (!tally->is_touched)
				VEC_PUSH(layering->touched, group);
			tally->is_touched = true;
		}
	}
}

Id *
layer_groups(const Graph *needs, const Graph *users, const Id *group_of, size_t group_count)
{
	Layering layering = {{needs, users}, group_of, xcalloc(group_count, sizeof(OpenEdges)), {0}};
	Graph members = graph_group(group_of, needs->node_count, group_count);
	Id *heights = xcalloc(group_count, sizeof *heights);
	for (Id group = 0; group < group_count; group++) {
		heights[group] = NO_ID;
		layering.tallies[group].is_touched = true;
		VEC_PUSH(layering.touched, group);
	}
	for (Id node = 0; node < needs->node_count; node++)
		count_edges(&layering, node, 1);

	Heap queue = {0};
	VEC_RESERVE(queue, group_count);
	for (Id height = 0; height < group_count;) {
		while (layering.touched.count) {
			Id group = layering.touched.items[--layering.touched.count];
			heap_push(&queue, entry_of(&layering.tallies[group], group));
			layering.tallies[group].is_touched = false;
		}
		HeapEntry next = heap_pop(&queue);
		OpenEdges *tally = &layering.tallies[next.id];
		if (heights[next.id] != NO_ID || entry_of(tally, next.id).key != next.key)
			continue;
		heights[next.id] = height++;
		tally->is_touched = true; /* for good, so that it is never queued again */
		Ids nodes = graph_targets(&members, next.id);
		for (size_t i = 0; i < nodes.count; i++)
			count_edges(&layering, nodes.items[i], -1);
	}
	free(queue.items);
	free(layering.tallies);
	free(layering.touched.items);
	graph_free(&members);
	return heights;
}
