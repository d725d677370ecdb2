/*
 * The items that need a query. It runs once, for whoever asks first, and is a cache hit for the
 * rest. A walk goes from the last event to the first, so it has met all the hits when it comes to
 * the query.
 */
#ifndef PROFILE_NEEDERS_H
#define PROFILE_NEEDERS_H

#include "base/graph/owners.h"
#include "read/profile/keys.h"

typedef struct {
	Keys *keys;
	OwnerSets sets; /* of the paths of items */
	/* The rest is private. */
	Id *by_query;
	IdList by_path; /* the set of just the item around it; NO_OWNERS until it is asked for */
} Needers;

Needers *needers_open(Keys *keys);
void needers_close(Needers *needers);

/* The set for work that is PATH's own. */
Id needers_of_path(Needers *needers, Id path);
/* The set for an EVENT that is only done because those in ASKERS want it. */
Id needers_of_event(Needers *needers, const Event *event, Id askers);

#endif
