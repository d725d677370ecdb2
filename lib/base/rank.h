/* The one order of every ranking: largest first, and equals by name. */
#ifndef BASE_RANK_H
#define BASE_RANK_H

#include "base/intern.h"

typedef struct {
	int64_t value;
	Str name;
	Id id; /* the caller's; it breaks the last ties */
} Ranked;

void rank(Ranked *items, size_t count);

/* Ranks ITEMS and frees them. The caller frees the ids. */
Id *ranked_ids(Ranked *items, size_t count);

/* A value that ranks the other way round. Unlike negation, this holds for every number. */
static inline int64_t
least_first(int64_t value)
{
	return ~value;
}

#endif
