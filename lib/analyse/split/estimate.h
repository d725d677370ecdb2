/*
 * A score for an arrangement of blocks, in a few microseconds. It only steers the search: what it
 * likes best is then priced in full.
 */
#ifndef SPLIT_ESTIMATE_H
#define SPLIT_ESTIMATE_H

#include "analyse/split/blocks.h"
#include "analyse/split/surroundings.h"

enum { MAX_SHARES = 12, SET_WORDS = MAX_BLOCKS / 64 };

typedef struct {
	uint64_t words[SET_WORDS];
} BlockSet;

/* Which crate each block goes to. Shares may be empty. */
typedef struct {
	uint8_t share_of[MAX_BLOCKS];
	BlockSet members[MAX_SHARES];
} Arrangement;

typedef struct {
	double frontend, backend; /* each with its part of what is crate-wide */
	double earliest, following;
	BlockSet needs;
} BlockCost;

/* What it costs a person if two blocks part. */
typedef struct {
	uint16_t a, b;
	float effort;
} PartingCost;

typedef struct {
	const Surroundings *around;
	size_t count;
	BlockCost costs[MAX_BLOCKS];
	VEC(PartingCost) partings;
	double backend, instances; /* of all blocks, and of other crates' generics beside that */
	bool stays_on_top;         /* share 0 does, and waits for all the others */
	Id entry;                  /* the block that must be in share 0, or NO_ID */
} Estimator;

Estimator *estimator_new(const Atoms *atoms, const Blocks *blocks, const Surroundings *around);
void estimator_free(Estimator *estimator);

/*
 * The build's time plus the effort. It is above LIMIT, and then not exact, if the arrangement is
 * worse than that or impossible.
 */
double estimate(const Estimator *estimator, const Arrangement *arrangement, double limit);

static inline void
set_add(BlockSet *set, Id block)
{
	set->words[block / 64] |= (uint64_t)1 << block % 64;
}

static inline bool
set_has(const BlockSet *set, Id block)
{
	return set->words[block / 64] >> block % 64 & 1;
}

static inline void
set_join(BlockSet *restrict set, const BlockSet *restrict other)
{
	for (int i = 0; i < SET_WORDS; i++)
		set->words[i] |= other->words[i];
}

static inline bool
sets_meet(const BlockSet *a, const BlockSet *b)
{
	uint64_t common = 0;
	for (int i = 0; i < SET_WORDS; i++)
		common |= a->words[i] & b->words[i];
	return common;
}

#endif
