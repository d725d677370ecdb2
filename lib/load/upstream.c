#include "load/upstream.h"

#include <stdlib.h>

typedef struct Upstream {
	Id *order;      /* every unit, dependencies first */
	Id *places;     /* by unit: in that order */
	uint64_t *bits; /* by unit, one for each place */
	size_t words;
} Upstream;

static const Upstream *
upstream_of(Recording *recording)
{
	if (recording->upstream)
		return recording->upstream;
	size_t count = recording->build.units.count;
	size_t words = count / 64 + 1;
	Graph graph = build_graph(&recording->build);
	Upstream *all = recording->upstream = xcalloc(1, sizeof *all);
	*all = (Upstream){build_order(&recording->build, &graph), xcalloc(count, sizeof(Id)),
	                  xcalloc(count * words, sizeof(uint64_t)), words};
	for (Id i = 0; i < count; i++) {
		all->places[all->order[i]] = i;
		uint64_t *own = all->bits + all->order[i] * words;
		Ids deps = graph_targets(&graph, all->order[i]);
		for (const Id *dep = deps.items; dep < deps.items + deps.count; dep++) {
			Id place = all->places[*dep];
			own[place / 64] |= (uint64_t)1 << place % 64;
			for (size_t word = 0; word <= place / 64; word++)
				own[word] |= all->bits[*dep * words + word];
		}
	}
	graph_free(&graph);
	return all;
}

bool
is_downstream(Recording *recording, Id unit, Id other)
{
	const Upstream *all = upstream_of(recording);
	Id place = all->places[other];
	return all->bits[unit * all->words + place / 64] >> place % 64 & 1;
}

Id
next_common_upstream(Recording *recording, IdList units, Id after)
{
	const Upstream *all = upstream_of(recording);
	size_t place = after == NO_ID ? 0 : all->places[after] + 1;
	while (place < recording->build.units.count) {
		uint64_t common = UINT64_MAX;
		for (size_t i = 0; i < units.count && common; i++)
			common &= all->bits[units.items[i] * all->words + place / 64];
		common >>= place % 64;
		if (common & 1)
			return all->order[place];
		place += common ? 1 : 64 - place % 64;
	}
	return NO_ID;
}

/* What a macro or a build script depends on is not seen by its user. */
Id *
find_gateways(const Build *build, Id unit, const bool *shunned)
{
	Id *gateways = no_ids(build->units.count);
	IdList queue = {0};
	VEC_PUSH(queue, unit);
	for (size_t at = 0; at < queue.count; at++) {
		const Unit *seen = &build->units.items[queue.items[at]];
		if (at && needs_upstream(seen->kind) && seen->kind != UNIT_DYLIB)
			continue;
		for (size_t i = 0; i < seen->deps.count; i++) {
			Id dep = seen->deps.items[i];
			if (gateways[dep] != NO_ID || (!at && shunned && shunned[dep]))
				continue;
			gateways[dep] = at ? gateways[queue.items[at]] : dep;
			VEC_PUSH(queue, dep);
		}
	}
	free(queue.items);
	return gateways;
}
