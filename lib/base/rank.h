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

#endif
