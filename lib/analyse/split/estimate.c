#include "analyse/split/estimate.h"

#include <math.h>
#include <stdlib.h>

/* The weaker ones are left out, for speed. */
enum { PARTINGS_PER_BLOCK = 3 };

static void
add_loads(Estimator *estimator, const Atoms *atoms, const Blocks *blocks)
{
	const Surroundings *around = estimator->around;
	const Code *code = &atoms_crate(atoms)->code;
	double wide = (double)(code->wide.frontend + code->wide.metadata) - around->overhead;
	double markup = 1 + fmax(wide, 0) / (double)MAX(code->owned.frontend + code->owned.metadata, 1);
	for (Id id = 0; id < atoms->symbol_count; id++) {
		const Symbol *symbol = &atoms->symbols[id];
		BlockCost *cost = &estimator->costs[blocks->of_symbol[id]];
		cost->frontend += markup * (double)(symbol->work.frontend + symbol->work.metadata);
		cost->backend += (double)(symbol->work.backend + symbol->instances);
		cost->earliest = fmax(cost->earliest, (double)around->earliest[id]);
		cost->following = fmax(cost->following, (double)around->following[id]);
	}
	for (Id block = 0; block < blocks->count; block++) {
		Ids needs = graph_targets(&blocks->needs, block);
		for (size_t i = 0; i < needs.count; i++)
			set_add(&estimator->costs[block].needs, needs.items[i]);
	}
	estimator->backend = (double)MAX(code->owned.backend, 1);
	estimator->instances = (double)code->wide.backend;
}

/* A symbol crosses once, however many blocks use it, so each of them bears only a part. */
static void
add_crossings(double *efforts, const Atoms *atoms, const Blocks *blocks, double effort)
{
	Range own = atoms_crate(atoms)->symbols;
	Id *last_used = xcalloc(blocks->count, sizeof *last_used); /* a symbol, plus one */
	IdList using = {0};
	for (Id id = 0; id < own.count; id++, using.count = 0) {
		Ids users = graph_targets(&atoms->codebase->users, own.first + id);
		last_used[blocks->of_symbol[id]] = id + 1;
		for (size_t i = 0; i < users.count; i++) {
			Id block =
			    blocks->of_symbol[range_has(own, users.items[i]) ? users.items[i] - own.first : id];
			if (last_used[block] != id + 1)
				VEC_PUSH(using, block);
			last_used[block] = id + 1;
		}
		for (size_t i = 0; i < using.count; i++)
			efforts[blocks->of_symbol[id] * blocks->count + using.items[i]] +=
			    effort / (double)using.count;
	}
	free(using.items);
	free(last_used);
}

static int
strongest_first(const void *left, const void *right)
{
	const PartingCost *a = left, *b = right;
	if (a->effort != b->effort)
		return COMPARE(b->effort, a->effort);
	return a->a != b->a ? COMPARE(a->a, b->a) : COMPARE(a->b, b->b);
}

static void
add_partings(Estimator *estimator, const Atoms *atoms, const Blocks *blocks)
{
	Effort effort = estimator->around->effort;
	size_t side = blocks->count;
	double *efforts = xcalloc(side * side, sizeof *efforts);
	for (Id module = 1; module < atoms_crate(atoms)->modules.count; module++)
		efforts[blocks->of_module[module] * side +
		        blocks->of_module[parent_in_crate(atoms, module)]] += effort.module;
	for (Id id = 0; id < atoms->symbol_count; id++)
		if (is_item(&atoms->symbols[id]) && !follows_neighbour(atoms, id))
			efforts[blocks->of_symbol[id] * side + blocks->of_module[module_in_crate(atoms, id)]] +=
			    effort.item;
	add_crossings(efforts, atoms, blocks, effort.crossing);
	for (size_t a = 0; a < side; a++) {
		for (size_t b = 0; b < a; b++) {
			double both = efforts[a * side + b] + efforts[b * side + a];
			if (both > 0)
				VEC_PUSH(estimator->partings, (PartingCost){(uint16_t)a, (uint16_t)b, (float)both});
		}
	}
	VEC_SORT(estimator->partings, strongest_first);
	estimator->partings.count = MIN(estimator->partings.count, PARTINGS_PER_BLOCK * side);
	free(efforts);
}

Estimator *
estimator_new(const Atoms *atoms, const Blocks *blocks, const Surroundings *around)
{
	Estimator *estimator = xcalloc(1, sizeof *estimator);
	Id entry = entry_point(atoms->codebase, atoms->unit);
	estimator->around = around;
	estimator->count = blocks->count;
	estimator->stays_on_top = stays_on_top(atoms->codebase, atoms->unit);
	estimator->entry =
	    entry == NO_ID ? NO_ID : blocks->of_symbol[entry - atoms_crate(atoms)->symbols.first];
	add_loads(estimator, atoms, blocks);
	add_partings(estimator, atoms, blocks);
	return estimator;
}

void
estimator_free(Estimator *estimator)
{
	free(estimator->partings.items);
	free(estimator);
}

/* The shares that are in use, as they are started one by one. Sets of them are bit masks. */
typedef struct {
	BlockCost costs[MAX_SHARES];
	uint32_t needs[MAX_SHARES];
	double rmeta[MAX_SHARES], finish[MAX_SHARES];
	uint32_t waiting;
	double cores[MAX_SHARES]; /* when each is free */
	int core_count;
} Race;

static void
line_up(Race *race, const Estimator *estimator, const Arrangement *arrangement)
{
	race->waiting = estimator->stays_on_top;
	for (Id block = 0; block < estimator->count; block++) {
		const BlockCost *cost = &estimator->costs[block];
		BlockCost *sum = &race->costs[arrangement->share_of[block]];
		sum->frontend += cost->frontend;
		sum->backend += cost->backend;
		sum->earliest = MAX(sum->earliest, cost->earliest);
		sum->following = MAX(sum->following, cost->following);
		set_join(&sum->needs, &cost->needs);
		race->waiting |= 1U << arrangement->share_of[block];
	}
	for (int share = 0; race->waiting >> share; share++)
		for (int other = 0; race->waiting >> other; other++)
			if (other != share &&
			    sets_meet(&race->costs[share].needs, &arrangement->members[other]))
				race->needs[share] |= 1U << other;
	if (estimator->stays_on_top)
		race->needs[0] = race->waiting & ~1U;
}

/* The waiting share that can start first, and when; -1 if those left form a cycle. */
static int
next_to_start(const Race *race, const Estimator *estimator, double *ready)
{
	int first = -1;
	for (int share = 0; race->waiting >> share; share++) {
		if (!(race->waiting >> share & 1) || (race->needs[share] & race->waiting))
			continue;
		bool takes_rmeta = estimator->around->is_pipelined && (share || !estimator->stays_on_top);
		double time = race->costs[share].earliest;
		for (int dep = 0; race->needs[share] >> dep; dep++)
			if (race->needs[share] >> dep & 1)
				time = MAX(time, takes_rmeta ? race->rmeta[dep] : race->finish[dep]);
		if (first < 0 || time < *ready) {
			first = share;
			*ready = time;
		}
	}
	return first;
}

/* A share holds one core for all its work, yet may end sooner, as LLVM takes any that are idle. */
static void
run_share(Race *race, const Estimator *estimator, int share, double ready)
{
	const Surroundings *around = estimator->around;
	double *core = race->cores;
	for (int i = 1; i < race->core_count; i++)
		core = race->cores[i] < *core ? &race->cores[i] : core;
	double backend = race->costs[share].backend;
	backend += estimator->instances * instances_needed(backend / estimator->backend);
	race->rmeta[share] = MAX(ready, *core) + around->overhead + race->costs[share].frontend;
	race->finish[share] =
	    race->rmeta[share] + backend * MAX(around->lowering_share, 1 / MAX(around->free_cores, 1));
	*core = race->rmeta[share] + backend;
	race->waiting &= ~(1U << share);
}

static double
estimate_time(const Estimator *estimator, const Arrangement *arrangement)
{
	const Surroundings *around = estimator->around;
	Race race = {.core_count = (int)fmin(fmax(round(around->free_cores), 2), MAX_SHARES)};
	line_up(&race, estimator, arrangement);
	double end = 0, followed = 0, effort = -around->effort.crate, ready = 0, start = INFINITY;
	while (race.waiting) {
		int share = next_to_start(&race, estimator, &ready);
		if (share < 0)
			return INFINITY;
		run_share(&race, estimator, share, ready);
		start = MIN(start, ready);
		end = MAX(end, race.finish[share]);
		followed = MAX(followed, race.rmeta[share] + race.costs[share].following);
		effort += around->effort.crate;
	}
	double drained = 0; /* when the work ends if it all spreads over the cores */
	for (int i = 0; i < race.core_count; i++)
		drained += MAX(race.cores[i], start) / race.core_count;
	double wall = MAX(MAX(end, drained) + (double)around->last_path, followed);
	/* The small terms give the search a slope where the largest alone would not. */
	static const double SLOPE = 0.05; /* any small share does */
	return wall + SLOPE * (end + drained + followed) + effort;
}

double
estimate(const Estimator *estimator, const Arrangement *arrangement, double limit)
{
	const uint8_t *share_of = arrangement->share_of;
	if (estimator->entry != NO_ID && share_of[estimator->entry])
		return INFINITY;
	double score = estimate_time(estimator, arrangement);
	const PartingCost *partings = estimator->partings.items;
	for (size_t i = 0; i < estimator->partings.count && score <= limit; i++)
		score += share_of[partings[i].a] != share_of[partings[i].b] ? partings[i].effort : 0;
	return score;
}
