/* Sets of owners, such as the items that need one piece of work. Each set is known by a number. */
#ifndef GRAPH_OWNERS_H
#define GRAPH_OWNERS_H

#include "base/graph/graph.h"

/* Neither has members. A union with the second is the second. */
enum { NO_OWNERS, TOO_MANY_OWNERS };

/* Start with the limit set and the rest zero. */
typedef struct {
	size_t most; /* a larger set is TOO_MANY_OWNERS */
	/* The rest is private. */
	Interner sets;
	IdList merged;
	VEC(bool) is_merged; /* by owner */
} OwnerSets;

Id owners_one(OwnerSets *all, Id owner);
Id owners_union(OwnerSets *all, const Id *sets, size_t count);
/* Ascending. They live as long as ALL. */
Ids owners_in(const OwnerSets *all, Id set);
void owners_free(OwnerSets *all);

#endif
