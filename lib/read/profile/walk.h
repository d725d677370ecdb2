/*
 * One pass over a profile's events, from the last to the first. In that order an event comes before
 * all that it encloses, so a stack for each thread gives nesting, self time and phase.
 */
#ifndef PROFILE_WALK_H
#define PROFILE_WALK_H

#include "read/profile/profile.h"

typedef struct {
	Event event;
	size_t index;    /* a condensed hit has that of its parent */
	Nanos time;      /* what it takes from its parent's self time: its duration, if it nests */
	Nanos unclaimed; /* its duration, less that of the children met so far */
	Phase phase, inner_phase;
	Id mark, group; /* the caller's: what it knows of this event, for when the children come */
} Frame;

typedef VEC(Frame) FrameStack;

typedef struct {
	Profile *profile;
	Frame *frame;
	Frame *parent;                /* null at the top of a thread */
	bool skips_unmarked_instants; /* the caller's: those of an unmarked parent, and integers */
	/* The rest is private. */
	size_t unread;
	uint64_t hits_end; /* of the condensed hits that are unread */
	size_t hits_left;  /* of those, how many the innermost open event has */
	FrameStack *stack;
	uint32_t thread;
	Interner threads;
	VEC(FrameStack) stacks;
	bool printed_mono_items;
	size_t overlaps;
	Nanos total, unnamed;
} Walk;

Walk walk_start(Profile *profile);
/* Sets the frame and its parent. False after the first event, with any warning given. */
bool walk_next(Walk *walk);

/* Warns if much of the TOTAL time is in queries without a name, or if events overlap. */
void warn_of_flaws(const char *file, Nanos unnamed, Nanos total, size_t overlaps);

#endif
