#include "base/rank.h"

#include <stdlib.h>

static int
by_rank(const void *left, const void *right)
{
	const Ranked *a = left;
	const Ranked *b = right;
	if (a->value != b->value)
		return COMPARE(b->value, a->value);
	int order = str_compare(a->name, b->name);
	return order ? order : COMPARE(a->id, b->id);
}

void
rank(Ranked *items, size_t count)
{
	sort(items, count, sizeof *items, by_rank);
}

Id *
ranked_ids(Ranked *items, size_t count)
{
	rank(items, count);
	Id *ids = xcalloc(count, sizeof *ids);
	for (size_t i = 0; i < count; i++)
		ids[i] = items[i].id;
	free(items);
	return ids;
}
