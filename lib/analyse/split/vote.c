#include "analyse/split/vote.h"

#include <stdlib.h>

/* Impls mostly follow their types, so they only break ties; children count for less still. */
static const uint64_t ITEM_VOTES = (uint64_t)1 << 40, IMPL_VOTES = 1 << 20, CHILD_VOTES = 1;

static uint64_t
votes_of(const Symbol *symbol)
{
	if (!is_item(symbol))
		return 0;
	return symbol->kind == SYMBOL_IMPL || symbol->holder != NO_ID ? IMPL_VOTES : ITEM_VOTES;
}

/* By module, its voters: the symbols' numbers, then those of its children after them all. */
static Graph
list_voters(const Codebase *codebase, const Crate *crate)
{
	Id count = crate->symbols.count;
	Id *modules = xcalloc(count + crate->modules.count, sizeof *modules);
	for (Id i = 0; i < count; i++)
		modules[i] = codebase->symbols[crate->symbols.first + i].module - crate->modules.first;
	for (Id i = 1; i < crate->modules.count; i++)
		modules[count + i - 1] =
		    codebase->modules.items[crate->modules.first + i].parent - crate->modules.first;
	Graph voters = graph_group(modules, count + crate->modules.count - 1, crate->modules.count);
	free(modules);
	return voters;
}

Id *
vote_modules(const Codebase *codebase, Id unit, const Id *group_of, size_t group_count)
{
	const Crate *crate = &codebase->crates[unit];
	const Symbol *symbols = codebase->symbols + crate->symbols.first;
	Id count = crate->symbols.count;
	Graph voters = list_voters(codebase, crate);
	Id *winners = xcalloc(crate->modules.count, sizeof *winners);
	uint64_t *votes = xcalloc(group_count, sizeof *votes);
	IdList cast = {0};
	for (Id module = crate->modules.count; module--;) {
		Ids own = graph_targets(&voters, module);
		for (size_t i = 0; i < own.count; i++) {
			Id voter = own.items[i];
			Id group = voter < count ? group_of[voter] : winners[voter - count + 1];
			votes[group] += voter < count ? votes_of(&symbols[voter]) : CHILD_VOTES;
			if (!i || votes[group] > votes[winners[module]])
				winners[module] = group;
			VEC_PUSH(cast, group);
		}
		while (cast.count)
			votes[cast.items[--cast.count]] = 0;
	}
	free(cast.items);
	free(votes);
	graph_free(&voters);
	return winners;
}
