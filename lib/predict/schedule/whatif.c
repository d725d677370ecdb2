#include "predict/schedule/whatif.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/rank.h"

enum { FRONTEND_THREADS = 8, ORDER_TRIES = 64, MAX_WORKERS = 16, CHANGES_PER_WORKER = 100 };

const char *const change_names[CHANGE_COUNT] = {
    "unit",       "edge",         "double-jobs", "unlimited-jobs", "parallel-frontend",
    "best-order", "no-pipelining"};

/* A thread's share of the changes to units and edges: every STRIDEth, from FIRST. */
typedef struct {
	const Build *build;
	const Setup *setup;
	double factor;
	ChangeList changes;
	size_t first, stride;
	pthread_t thread;
} WhatIfWorker;

typedef struct {
	Change change;
	Str unit, dep;
} NamedChange;

double
chance_factor(Str name, size_t run)
{
	enum { MOST_PER_MILLE = 100 };
	uint64_t seed[] = {(run + 1) / 2, hash_bytes(name)};
	double offset = (double)(hash_bytes(KEY_OF(seed)) % (2 * MOST_PER_MILLE + 1)) - MOST_PER_MILLE;
	return 1 + (run % 2 ? offset : -offset) / 1000;
}

TieSpread
tie_spread(Simulator *simulator, const Setup *setup, size_t runs)
{
	Nanos *walls = xcalloc(runs, sizeof *walls);
	Setup shuffled = *setup;
	for (shuffled.seed = 0; shuffled.seed < runs; shuffled.seed++)
		walls[shuffled.seed] = simulate(simulator, &shuffled)->wall;
	sort(walls, runs, sizeof *walls, compare_times);
	TieSpread spread = {walls[0], walls[runs / 2], walls[runs - 1]};
	free(walls);
	return spread;
}

static Nanos *
path_lengths(Simulator *simulator, const Build *build, const Setup *setup)
{
	Setup unlimited = *setup;
	unlimited.jobs = unlimited.cores = UNLIMITED;
	Schedule *schedule = simulate(simulator, &unlimited);
	schedule_find_slack(schedule, build, setup->unpipelined);
	return schedule_path_lengths(schedule);
}

/* Longest path first, and then variations of the best so far by up to a fifth either way. */
int64_t *
best_order(const Build *build, const Setup *setup)
{
	size_t count = build->units.count;
	Simulator *simulator = simulator_new(build);
	Nanos to_beat = simulate(simulator, setup)->wall;
	int64_t *best = path_lengths(simulator, build, setup);
	int64_t *tried = xcalloc(count, sizeof *tried);
	Setup reordered = *setup;
	reordered.priorities = best;
	Nanos shortest = simulate(simulator, &reordered)->wall;
	reordered.priorities = tried;
	for (uint64_t attempt = 0; attempt < ORDER_TRIES; attempt++) {
		for (Id id = 0; id < count; id++) {
			uint64_t seed[] = {attempt, hash_bytes(build_name(build, id))};
			double variation = 0.8 + (double)(hash_bytes(KEY_OF(seed)) % 400) / 1000;
			tried[id] = (int64_t)((double)MIN(best[id], MAX_BUILD_TIME) * variation);
		}
		Nanos wall = simulate(simulator, &reordered)->wall;
		if (wall < shortest)
			memcpy(best, tried, count * sizeof *best);
		shortest = MIN(shortest, wall);
	}
	free(tried);
	simulator_free(simulator);
	if (shortest < to_beat)
		return best;
	free(best);
	return NULL;
}

static void *
try_share(void *argument)
{
	const WhatIfWorker *worker = argument;
	Build build = build_copy(worker->build);
	VEC(Trial) trials = {0};
	for (size_t i = worker->first; i < worker->changes.count; i += worker->stride) {
		Change *change = &worker->changes.items[i];
		if (change->kind == CHANGE_EDGE) {
			build_unlink(&build, change->unit, change->dep);
			change->wall = simulate_once(&build, worker->setup);
			build_link(&build, change->unit, change->dep);
			continue;
		}
		Unit original = build.units.items[change->unit];
		unit_scale(&build, change->unit, worker->factor);
		VEC_PUSH(trials, (Trial){change->unit, build.units.items[change->unit], 0});
		build.units.items[change->unit] = original;
	}
	simulate_trials(&build, worker->setup, trials.items, trials.count);
	/* The changes to units come first. */
	for (size_t i = 0; i < trials.count; i++)
		worker->changes.items[worker->first + i * worker->stride].wall = trials.items[i].wall;
	free(trials.items);
	build_free(&build);
	return NULL;
}

static void
try_all(const Build *build, const Setup *setup, double factor, ChangeList changes)
{
	WhatIfWorker workers[MAX_WORKERS];
	size_t cores = (size_t)MAX(sysconf(_SC_NPROCESSORS_ONLN), 1);
	size_t count = MIN(MIN(cores, MAX_WORKERS), 1 + changes.count / CHANGES_PER_WORKER);
	for (size_t i = 0; i < count; i++) {
		workers[i] = (WhatIfWorker){build, setup, factor, changes, .first = i, .stride = count};
		if (pthread_create(&workers[i].thread, NULL, try_share, &workers[i]))
			die("cannot start a thread");
	}
	for (size_t i = 0; i < count; i++)
		pthread_join(workers[i].thread, NULL);
}

static void
add_path_edges(ChangeList *changes, Simulator *simulator, const Build *build, const Setup *setup)
{
	EdgeList edges = {0};
	Setup setups[] = {*setup, *setup};
	setups[1].jobs = setups[1].cores = UNLIMITED;
	for (size_t i = 0; i < COUNT_OF(setups); i++) {
		Schedule *schedule = simulate(simulator, &setups[i]);
		schedule_find_slack(schedule, build, setup->unpipelined);
		schedule_path_edges(schedule, build, setup->unpipelined, &edges);
	}
	Graph path = graph_build(build->units.count, edges.items, edges.count);
	for (Id id = 0; id < path.node_count; id++) {
		Ids deps = graph_targets(&path, id);
		for (size_t i = 0; i < deps.count; i++)
			VEC_PUSH(*changes, (Change){.kind = CHANGE_EDGE, .unit = id, .dep = deps.items[i]});
	}
	graph_free(&path);
	free(edges.items);
}

static void
add_whole_build(ChangeList *changes, Simulator *simulator, const Build *build, const Setup *setup)
{
	Setup setups[CHANGE_COUNT];
	for (size_t kind = 0; kind < CHANGE_COUNT; kind++)
		setups[kind] = *setup;
	int64_t *priorities = setup->jobs == UNLIMITED ? NULL : best_order(build, setup);
	setups[CHANGE_DOUBLE_JOBS].jobs *= 2;
	setups[CHANGE_DOUBLE_JOBS].cores *= 2;
	setups[CHANGE_UNLIMITED_JOBS].jobs = setups[CHANGE_UNLIMITED_JOBS].cores = UNLIMITED;
	setups[CHANGE_PARALLEL_FRONTEND].frontend_threads = FRONTEND_THREADS;
	setups[CHANGE_BEST_ORDER].priorities = priorities ? priorities : setup->priorities;
	setups[CHANGE_NO_PIPELINING].unpipelined = true;
	for (ChangeKind kind = CHANGE_DOUBLE_JOBS; kind < CHANGE_COUNT; kind++) {
		bool needs_limit = kind != CHANGE_PARALLEL_FRONTEND && kind != CHANGE_NO_PIPELINING;
		if (!needs_limit || setup->jobs != UNLIMITED)
			VEC_PUSH(*changes,
			         (Change){kind, NO_ID, NO_ID, simulate(simulator, &setups[kind])->wall, 0});
	}
	free(priorities);
}

static int
largest_saving_first(const void *left, const void *right)
{
	const NamedChange *a = left;
	const NamedChange *b = right;
	if (a->change.saves != b->change.saves)
		return COMPARE(b->change.saves, a->change.saves);
	if (a->change.kind != b->change.kind)
		return COMPARE(a->change.kind, b->change.kind);
	return str_equal(a->unit, b->unit) ? str_compare(a->dep, b->dep)
	                                   : str_compare(a->unit, b->unit);
}

static void
sort_changes(ChangeList changes, const Build *build)
{
	NamedChange *named = xcalloc(changes.count, sizeof *named);
	for (size_t i = 0; i < changes.count; i++) {
		Change change = changes.items[i];
		named[i] =
		    (NamedChange){change, build_name(build, change.unit), build_name(build, change.dep)};
	}
	sort(named, changes.count, sizeof *named, largest_saving_first);
	for (size_t i = 0; i < changes.count; i++)
		changes.items[i] = named[i].change;
	free(named);
}

/*
 * Moves to UNTRIED all but the MOST changes that take away the longest times: a unit's, or that of
 * the dependency which is no longer waited for. The rest keep their order.
 */
static void
set_aside(ChangeList *changes, ChangeList *untried, const Build *build, size_t most)
{
	Ranked *promises = xcalloc(changes->count, sizeof *promises);
	for (Id i = 0; i < changes->count; i++) {
		Change change = changes->items[i];
		Id unit = change.kind == CHANGE_EDGE ? change.dep : change.unit;
		promises[i] = (Ranked){build->units.items[unit].cost, build_name(build, change.unit), i};
	}
	Id *order = ranked_ids(promises, changes->count);
	for (size_t i = most; i < changes->count; i++)
		changes->items[order[i]].wall = UNKNOWN;
	size_t count = changes->count;
	changes->count = 0;
	for (size_t i = 0; i < count; i++) {
		if (changes->items[i].wall == UNKNOWN)
			VEC_PUSH(*untried, changes->items[i]);
		else
			changes->items[changes->count++] = changes->items[i];
	}
	free(order);
}

ChangeList
rank_changes(const Build *build, const Setup *setup, double factor, size_t most)
{
	ChangeList changes = {0};
	Simulator *simulator = simulator_new(build);
	Schedule *schedule = simulate(simulator, setup);
	schedule_find_slack(schedule, build, setup->unpipelined);
	Nanos wall = schedule->wall;
	/* Where nothing competes for cores, a unit off the critical path needs no trial. */
	bool competes = setup->jobs != UNLIMITED || setup->cores != UNLIMITED;
	ChangeList untried = {0};
	for (Id id = 0; id < build->units.count; id++) {
		if (competes || !schedule->slots[id].slack)
			VEC_PUSH(changes, (Change){.kind = CHANGE_UNIT, .unit = id, .dep = NO_ID});
		else
			VEC_PUSH(untried, (Change){CHANGE_UNIT, id, NO_ID, wall, 0});
	}
	add_path_edges(&changes, simulator, build, setup);
	set_aside(&changes, &untried, build, most);
	try_all(build, setup, factor, changes);
	add_whole_build(&changes, simulator, build, setup);
	for (size_t i = 0; i < untried.count; i++)
		VEC_PUSH(changes, untried.items[i]);
	free(untried.items);
	for (size_t i = 0; i < changes.count; i++)
		changes.items[i].saves =
		    changes.items[i].wall == UNKNOWN ? UNKNOWN : wall - changes.items[i].wall;
	sort_changes(changes, build);
	simulator_free(simulator);
	return changes;
}
