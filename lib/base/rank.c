#include "base/rank.h"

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
