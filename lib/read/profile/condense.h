/*
 * Shrinking a profile as rustc writes it. Cache hits are nine tenths of its bytes, and most repeat
 * a question that the same query has asked already. So each query keeps one hit for each question,
 * in a quarter of the room; container.h has the format.
 */
#ifndef PROFILE_CONDENSE_H
#define PROFILE_CONDENSE_H

#include "base/intern.h"
#include "read/profile/feed.h"

/* Start with the descriptor and name of the output set, and the rest zero. */
typedef struct {
	int fd;
	const char *name;
	LongStrings long_strings;
	/* The rest is private. */
	bool has_begun;
	uint32_t event_count, thread;
	size_t pages_since_names, hits_in_a_row;
	VEC(struct PendingHit) pending;  /* hits whose query has not yet ended */
	IdList last_askers, last_echoes; /* by virtual id: one more than the index of an event */
	Buf events, hits;
} Condenser;

/* Writes what the pages that FEED has ready come to. */
void condense(Condenser *condenser, Feed *feed);

/* The memory that hits take while they wait for their query to end. */
uint64_t condenser_held_bytes(const Condenser *condenser);

#endif
