/*
 * A step moves a block or a whole module to another share, and may drag along what it needs and
 * what needs it, each to a share of their own. So one step can turn a crate into a diamond.
 */
#include "analyse/split/anneal.h"

#include <math.h>
#include <stdlib.h>

enum { STEPS_PER_BLOCK = 60, FEWEST_STEPS = 2000, MOST_STEPS = 8000 };

/* Temperatures, as fractions of the unit's time. */
static const double HOT = 0.01, COLD = 0.0003;

/* Blocks that move together, with all that they need and all that needs them. */
typedef struct {
	BlockSet own, below, above;
	Id sample; /* one of its own */
} BlockGroup;

typedef struct {
	Estimator *estimator;
	VEC(BlockGroup) groups; /* the blocks, then the modules that have several */
	uint64_t draws;
} Annealer;

static uint32_t
draw(Annealer *annealer, size_t bound)
{
	annealer->draws++;
	return (uint32_t)((hash_bytes(KEY_OF(annealer->draws)) >> 16) % bound);
}

static void
group_blocks(Annealer *annealer, const Blocks *blocks)
{
	for (Id block = 0; block < blocks->count; block++) {
		BlockGroup group = {.sample = block};
		set_add(&group.own, block);
		Ids needs = graph_targets(&blocks->needs, block);
		for (size_t i = 0; i < needs.count; i++) {
			set_add(&group.below, needs.items[i]);
			set_join(&group.below, &annealer->groups.items[needs.items[i]].below);
		}
		for (Id lower = 0; lower < block; lower++)
			if (set_has(&group.below, lower))
				set_add(&annealer->groups.items[lower].above, block);
		VEC_PUSH(annealer->groups, group);
	}
}

static void
join_groups(BlockGroup *group, const BlockGroup *other)
{
	set_join(&group->own, &other->own);
	set_join(&group->below, &other->below);
	set_join(&group->above, &other->above);
}

static void
group_modules(Annealer *annealer, const Atoms *atoms, const Blocks *blocks)
{
	Id count = atoms_crate(atoms)->modules.count;
	BlockGroup *trees = xcalloc(count, sizeof *trees);
	for (Id module = count; --module;) {
		BlockGroup *tree = &trees[module];
		BlockGroup main = annealer->groups.items[tree->sample = blocks->of_module[module]];
		join_groups(tree, &main);
		join_groups(&trees[parent_in_crate(atoms, module)], tree);
		if (memcmp(&tree->own, &main.own, sizeof main.own) != 0)
			VEC_PUSH(annealer->groups, *tree);
	}
	free(trees);
}

/* Moves those of BLOCKS that are also in AMONG. Returns whether that changed anything. */
static bool
move_blocks(Arrangement *arrangement, const BlockSet *blocks, const BlockSet *among, uint32_t share)
{
	bool has_moved = false;
	for (Id word = 0; word < SET_WORDS; word++) {
		uint64_t moving =
		    blocks->words[word] & among->words[word] & ~arrangement->members[share].words[word];
		if (!moving)
			continue;
		has_moved = true;
		for (int other = 0; other < MAX_SHARES; other++)
			arrangement->members[other].words[word] &= ~moving;
		arrangement->members[share].words[word] |= moving;
		for (Id block = word * 64; moving; moving >>= 1, block++)
			if (moving & 1)
				arrangement->share_of[block] = (uint8_t)share;
	}
	return has_moved;
}

static bool
take_step(Annealer *annealer, Arrangement *arrangement, size_t shares)
{
	size_t block_count = annealer->estimator->count;
	size_t tree_count = annealer->groups.count - block_count;
	const BlockGroup *group =
	    &annealer->groups
	         .items[tree_count && draw(annealer, 2) ? block_count + draw(annealer, tree_count)
	                                                : draw(annealer, block_count)];
	BlockSet source = arrangement->members[arrangement->share_of[group->sample]];
	uint32_t target = draw(annealer, shares);
	if (!draw(annealer, 32))
		return move_blocks(arrangement, &source, &source, target);

	bool has_moved = false;
	BlockSet between;
	for (int i = 0; i < SET_WORDS; i++)
		between.words[i] = group->below.words[i] & group->above.words[i];
	for (int side = 0; side < 2; side++) {
		uint32_t way = draw(annealer, 4);
		if (way >= 2)
			has_moved |= move_blocks(arrangement, side ? &group->above : &group->below, &source,
			                         way == 2 ? target : draw(annealer, shares));
	}
	has_moved |= move_blocks(arrangement, &between, &between, target);
	return move_blocks(arrangement, &group->own, &group->own, target) || has_moved;
}

/* Improves BEST, which scores SCORE, within so many SHARES. Returns its new score. */
static double
cool(Annealer *annealer, Arrangement *best, double score, size_t shares)
{
	const Estimator *estimator = annealer->estimator;
	size_t steps = MIN(MAX(estimator->count * STEPS_PER_BLOCK, FEWEST_STEPS), MOST_STEPS);
	double temperature = HOT * (double)estimator->around->span;
	double cooling = pow(COLD / HOT, 1 / (double)steps), current_score = score;
	Arrangement current = *best;
	for (size_t step = 0; step < steps; step++) {
		Arrangement next = current;
		temperature *= cooling;
		if (!take_step(annealer, &next, shares))
			continue;
		double limit = current_score - temperature * log((draw(annealer, 1024) + 1) / 1024.0);
		double next_score = estimate(estimator, &next, limit);
		if (next_score > limit)
			continue;
		current = next;
		current_score = next_score;
		if (current_score < score) {
			*best = current;
			score = current_score;
		}
	}
	return score;
}

Arrangements
anneal(const Atoms *atoms, const Blocks *blocks, const Surroundings *around)
{
	static const size_t share_limits[] = {2, 3, 4, 6, 8, MAX_SHARES};
	Annealer annealer = {.estimator = estimator_new(atoms, blocks, around)};
	VEC_RESERVE(annealer.groups, MAX_BLOCKS);
	group_blocks(&annealer, blocks);
	group_modules(&annealer, atoms, blocks);

	Arrangements found = {0};
	Arrangement best = {0};
	for (Id block = 0; block < blocks->count; block++)
		set_add(&best.members[0], block);
	double score = estimate(annealer.estimator, &best, INFINITY);
	/* Two shares are often a chain, and gain nothing where three or four would. */
	enum { MOST_FAILURES = 3 };
	for (size_t i = 0, failures = 0; i < COUNT_OF(share_limits) && failures < MOST_FAILURES; i++) {
		double improved = cool(&annealer, &best, score, share_limits[i]);
		failures = improved < score ? 0 : failures + 1 + (found.count > 0);
		if (improved < score)
			VEC_PUSH(found, best);
		score = improved;
	}
	free(annealer.groups.items);
	estimator_free(annealer.estimator);
	return found;
}
