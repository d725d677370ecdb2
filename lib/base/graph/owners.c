#include "base/graph/owners.h"

#include <stdlib.h>

enum { FIRST_SET = TOO_MANY_OWNERS + 1 };

Id
owners_one(OwnerSets *all, Id owner)
{
	while (all->is_merged.count <= owner)
		VEC_PUSH(all->is_merged, false);
	return FIRST_SET + intern(&all->sets, KEY_OF(owner));
}

Ids
owners_in(const OwnerSets *all, Id set)
{
	Str bytes = set < FIRST_SET ? STR("") : intern_key(&all->sets, set - FIRST_SET);
	const void *members = bytes.ptr;
	return (Ids){members, bytes.len / sizeof(Id)};
}

static int
ascending(const void *a, const void *b)
{
	return COMPARE(*(const Id *)a, *(const Id *)b);
}

/* Gathers the members of SETS, each once. Returns the set that has the most. */
static Id
merge(OwnerSets *all, const Id *sets, size_t count)
{
	Id largest = NO_OWNERS;
	all->merged.count = 0;
	for (const Id *set = sets; set < sets + count; set++) {
		Ids members = *set == largest ? (Ids){0} : owners_in(all, *set);
		largest = members.count > owners_in(all, largest).count ? *set : largest;
		for (size_t i = 0; i < members.count; i++) {
			if (!all->is_merged.items[members.items[i]])
				VEC_PUSH(all->merged, members.items[i]);
			all->is_merged.items[members.items[i]] = true;
		}
	}
	for (size_t i = 0; i < all->merged.count; i++)
		all->is_merged.items[all->merged.items[i]] = false;
	return largest;
}

Id
owners_union(OwnerSets *all, const Id *sets, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (sets[i] == TOO_MANY_OWNERS)
			return TOO_MANY_OWNERS;
	Id largest = merge(all, sets, count);
	if (all->merged.count == owners_in(all, largest).count)
		return largest;
	if (all->merged.count > all->most)
		return TOO_MANY_OWNERS;
	VEC_SORT(all->merged, ascending);
	Str bytes = {(const char *)all->merged.items, all->merged.count * sizeof(Id)};
	return FIRST_SET + intern(&all->sets, bytes);
}

void
owners_free(OwnerSets *all)
{
	intern_free(&all->sets);
	free(all->merged.items);
	free(all->is_merged.items);
}
