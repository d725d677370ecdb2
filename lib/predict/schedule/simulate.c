/* The rules are those of cargo's job queue, in core/compiler/job_queue and dependency_queue.rs. */
#include "predict/schedule/simulate.h"

#include <stdlib.h>

#include "base/graph/order.h"
#include "base/rank.h"
#include "predict/schedule/jobserver.h"

/* How far a unit is from starting, and from having nothing unfinished upstream. */
typedef struct {
	uint32_t waits;
	uint32_t unfinished; /* itself, and each dependency that has some */
} Progress;

/* All that the rest of a run depends on, between two turns of cargo's loop. */
typedef struct {
	Progress *progress;
	Slot *slots;
	Jobserver server;
	Nanos *queues; /* the compilers', with a place for each CGU */
	size_t cgu_count;
	Heap pending;
	Nanos wall;
	uint32_t arrivals, started, turns;
	Id token_from; /* who last gave one back */
} Simulation;

struct Simulator {
	const Build *build;
	Graph deps, dependents;
	Graph waiters[WAIT_UPSTREAM]; /* the dependents that wait for the rmeta, and for the finish */
	Id *order;
	int64_t *priorities;   /* cargo's; null until a run needs them */
	uint32_t *usual_ranks; /* among equals, without a seed */
	const Setup *setup;
	Simulation run;
	Heap ready; /* those that became so in this turn, on their way to pending */
	IdList settling;
	uint32_t *start_turns; /* by unit */
	Schedule schedule;
};

static Graph
waiters_for(const Build *build, const Graph *dependents, Wait wait)
{
	size_t count = dependents->node_count;
	Graph waiters = {count, xcalloc(count + 1, sizeof(uint32_t)),
	                 xcalloc(dependents->first[count], sizeof(Id))};
	const Unit *units = build->units.items;
	for (Id dep = 0, kept = 0; dep < count; dep++) {
		Ids all = graph_targets(dependents, dep);
		for (size_t i = 0; i < all.count; i++)
			if (wait_between(units[all.items[i]].kind, units[dep].kind) == wait)
				waiters.targets[kept++] = all.items[i];
		waiters.first[dep + 1] = kept;
	}
	return waiters;
}

static uint32_t *
rank_ties(const Build *build)
{
	size_t count = build->units.count;
	Ranked *ties = xcalloc(count, sizeof *ties);
	for (Id id = 0; id < count; id++)
		ties[id] =
		    (Ranked){least_first(build->units.items[id].observed_start), build_name(build, id), id};
	rank(ties, count);
	uint32_t *ranks = xcalloc(count, sizeof *ranks);
	for (uint32_t place = 0; place < count; place++)
		ranks[ties[place].id] = place;
	free(ties);
	return ranks;
}

static int64_t *
count_dependents(const Graph *deps, const Id *order)
{
	uint32_t *counts = graph_count_dependents(deps, order);
	int64_t *priorities = xcalloc(deps->node_count, sizeof *priorities);
	for (Id id = 0; id < deps->node_count; id++)
		priorities[id] = counts[id];
	free(counts);
	return priorities;
}

int64_t *
cargo_priorities(const Build *build)
{
	Graph deps = build_graph(build);
	Id *order = build_order(build, &deps);
	int64_t *priorities = count_dependents(&deps, order);
	free(order);
	graph_free(&deps);
	return priorities;
}

static Simulation
run_new(size_t count)
{
	return (Simulation){.progress = xcalloc(count, sizeof(Progress)),
	                    .slots = xcalloc(count, sizeof(Slot)),
	                    .server.compilers = xcalloc(count, sizeof(Rustc))};
}

static void
run_free(Simulation *run)
{
	free(run->progress);
	free(run->slots);
	free(run->server.compilers);
	free(run->server.timers.items);
	free(run->queues);
	free(run->pending.items);
}

Simulator *
simulator_new(const Build *build)
{
	size_t count = build->units.count;
	Simulator *sim = xcalloc(1, sizeof *sim);
	sim->build = build;
	sim->deps = build_graph(build);
	sim->order = build_order(build, &sim->deps);
	sim->dependents = graph_reverse(&sim->deps);
	sim->waiters[WAIT_RMETA] = waiters_for(build, &sim->dependents, WAIT_RMETA);
	sim->waiters[WAIT_FINISH] = waiters_for(build, &sim->dependents, WAIT_FINISH);
	sim->usual_ranks = rank_ties(build);
	sim->run = run_new(count);
	sim->start_turns = xcalloc(count, sizeof *sim->start_turns);
	sim->schedule = (Schedule){sim->run.slots, xcalloc(count, sizeof(Id)), count, 0};
	return sim;
}

void
simulator_free(Simulator *simulator)
{
	graph_free(&simulator->deps);
	graph_free(&simulator->dependents);
	graph_free(&simulator->waiters[WAIT_RMETA]);
	graph_free(&simulator->waiters[WAIT_FINISH]);
	run_free(&simulator->run);
	free(simulator->order);
	free(simulator->priorities);
	free(simulator->usual_ranks);
	free(simulator->ready.items);
	free(simulator->settling.items);
	free(simulator->start_turns);
	free(simulator->schedule.order);
	free(simulator);
}

static void
become_ready(Simulator *sim, Id id, Id blocker)
{
	sim->run.slots[id].ready = sim->run.wall;
	sim->run.slots[id].blocker = blocker;
	uint64_t tie[] = {sim->setup->seed, sim->usual_ranks[id]};
	int64_t place = (int64_t)(sim->setup->seed ? hash_bytes(KEY_OF(tie)) >> 1 : tie[1]);
	heap_push(&sim->ready, (HeapEntry){-place, 0, id});
}

static void
release_waiters(Simulator *sim, Wait wait, Id dep)
{
	Ids waiters = graph_targets(&sim->waiters[wait], dep);
	for (size_t i = 0; i < waiters.count; i++)
		if (!--sim->run.progress[waiters.items[i]].waits)
			become_ready(sim, waiters.items[i], dep);
}

/* Passes FINISHED's end on to the units that now have nothing unfinished upstream. */
static void
settle(Simulator *sim, Id finished)
{
	IdList *settling = &sim->settling;
	if (!--sim->run.progress[finished].unfinished)
		VEC_PUSH(*settling, finished);
	while (settling->count) {
		Ids dependents = graph_targets(&sim->dependents, settling->items[--settling->count]);
		for (size_t i = 0; i < dependents.count; i++) {
			Id id = dependents.items[i];
			uint32_t unfinished = --sim->run.progress[id].unfinished;
			if (!unfinished)
				VEC_PUSH(*settling, id);
			else if (unfinished == 1 && needs_upstream(sim->build->units.items[id].kind))
				become_ready(sim, id, finished);
		}
	}
}

static void
hear(Simulator *sim, Id id, Notice notice)
{
	if (notice == (sim->setup->unpipelined ? NOTICE_EXIT : NOTICE_RMETA))
		release_waiters(sim, WAIT_RMETA, id);
	if (notice == NOTICE_RMETA) {
		sim->run.slots[id].rmeta = sim->run.wall;
	} else if (notice == NOTICE_EXIT) {
		sim->run.slots[id].finish = sim->run.wall;
		release_waiters(sim, WAIT_FINISH, id);
		settle(sim, id);
	}
}

static int64_t
priority_of(const Simulator *sim, Id id)
{
	if (sim->setup->priorities)
		return sim->setup->priorities[id];
	return sim->setup->jobs == UNLIMITED ? 0 : sim->priorities[id];
}

/* The highest priority starts first, and among equals the last to arrive. */
static void
start_pending(Simulator *sim)
{
	Simulation *run = &sim->run;
	while (sim->ready.count) {
		Id id = heap_pop(&sim->ready).id;
		heap_push(&run->pending, (HeapEntry){-priority_of(sim, id), ~run->arrivals++, id});
	}
	while (run->pending.count && run->server.free_tokens) {
		Id id = heap_pop(&run->pending).id;
		Slot *slot = &run->slots[id];
		slot->start = run->wall;
		slot->token_from = slot->start > slot->ready ? run->token_from : NO_ID;
		sim->schedule.order[run->started++] = id;
		sim->start_turns[id] = run->turns;
		jobserver_launch(&run->server, id, &sim->build->units.items[id]);
	}
}

/*
 * Threads that share too few cores all slow down alike. So their timers keep the time that each
 * would take on a core of its own, and only the wall clock stretches.
 */
static void
advance_clock(Simulation *run, uint32_t cores)
{
	Nanos step = run->server.timers.items[0].key - run->server.now;
	size_t threads = run->server.timers.count;
	run->server.now += step;
	if (cores != UNLIMITED && threads > cores)
		step = (Nanos)((double)step * (double)threads / cores);
	run->wall += step;
}

static void
wake_threads(Simulator *sim)
{
	Jobserver *server = &sim->run.server;
	while (server->timers.count && server->timers.items[0].key == server->now) {
		HeapEntry timer = heap_pop(&server->timers);
		uint32_t free_before = server->free_tokens;
		Notice notice = jobserver_wake(server, timer);
		if (server->free_tokens > free_before)
			sim->run.token_from = timer.id;
		hear(sim, timer.id, notice);
	}
}

static void
become_ready_at_once(Simulator *sim)
{
	for (Id id = 0; id < sim->deps.node_count; id++)
		if (!graph_targets(&sim->deps, id).count)
			become_ready(sim, id, NO_ID);
}

/* Takes turns until the build ends, or LIMIT of them are taken. Cargo gets tokens before rustc. */
static void
run_until(Simulator *sim, uint32_t limit)
{
	Simulation *run = &sim->run;
	for (; run->turns < limit && (!run->turns || run->server.timers.count); run->turns++) {
		if (run->turns) {
			advance_clock(run, sim->setup->cores);
			wake_threads(sim);
		} else {
			become_ready_at_once(sim);
		}
		start_pending(sim);
		jobserver_grant(&run->server);
	}
}

static void
reset(Simulator *sim, const Setup *setup)
{
	const Unit *units = sim->build->units.items;
	Simulation *run = &sim->run;
	if (!sim->priorities && !setup->priorities && setup->jobs != UNLIMITED)
		sim->priorities = count_dependents(&sim->deps, sim->order);
	sim->setup = setup;
	jobserver_reset(&run->server, setup);
	run->wall = run->started = run->arrivals = run->turns = 0;
	run->cgu_count = 0;
	for (Id id = 0; id < sim->deps.node_count; id++)
		run->cgu_count += units[id].codegen.count;
	Nanos *queue = run->queues = xreallocarray(run->queues, run->cgu_count, sizeof *queue);
	for (Id id = 0; id < sim->deps.node_count; id++) {
		run->server.compilers[id].queue = queue;
		queue += units[id].codegen.count;
		uint32_t dep_count = (uint32_t)graph_targets(&sim->deps, id).count;
		run->progress[id] = (Progress){.waits = dep_count, .unfinished = dep_count + 1};
	}
}

Schedule *
simulate(Simulator *simulator, const Setup *setup)
{
	reset(simulator, setup);
	run_until(simulator, UINT32_MAX);
	simulator->schedule.wall = simulator->run.wall;
	return &simulator->schedule;
}

Nanos
simulate_once(const Build *build, const Setup *setup)
{
	Simulator *simulator = simulator_new(build);
	Nanos wall = simulate(simulator, setup)->wall;
	simulator_free(simulator);
	return wall;
}

static void
copy_heap(Heap *to, const Heap *from)
{
	VEC_RESERVE(*to, from->count);
	for (to->count = 0; to->count < from->count; to->count++)
		to->items[to->count] = from->items[to->count];
}

/*
 * The compilers' pointers stay those of the simulator's own run, so a copy serves only to restore.
 */
static void
copy_run(Simulation *to, const Simulation *from, size_t unit_count)
{
	Simulation own = *to;
	*to = *from;
	to->progress = memcpy(own.progress, from->progress, unit_count * sizeof *own.progress);
	to->slots = own.slots;
	to->server.compilers =
	    memcpy(own.server.compilers, from->server.compilers, unit_count * sizeof(Rustc));
	to->server.timers = own.server.timers;
	copy_heap(&to->server.timers, &from->server.timers);
	to->pending = own.pending;
	copy_heap(&to->pending, &from->pending);
	to->queues = memcpy(own.queues, from->queues, from->cgu_count * sizeof *own.queues);
}

void
simulate_trials(Build *build, const Setup *setup, Trial *trials, size_t count)
{
	size_t unit_count = build->units.count;
	Simulator *sim = simulator_new(build);
	simulate(sim, setup);
	Heap by_turn = {0};
	for (Id i = 0; i < count; i++)
		heap_push(&by_turn, (HeapEntry){sim->start_turns[trials[i].unit], 0, i});
	Simulation saved = run_new(unit_count);
	saved.queues = xcalloc(sim->run.cgu_count, sizeof *saved.queues);
	for (reset(sim, setup); by_turn.count; copy_run(&sim->run, &saved, unit_count)) {
		HeapEntry next = heap_pop(&by_turn);
		run_until(sim, (uint32_t)next.key);
		copy_run(&saved, &sim->run, unit_count);
		Trial *trial = &trials[next.id];
		Unit original = build->units.items[trial->unit];
		build->units.items[trial->unit] = trial->replacement;
		run_until(sim, UINT32_MAX);
		trial->wall = sim->run.wall;
		build->units.items[trial->unit] = original;
	}
	run_free(&saved);
	free(by_turn.items);
	simulator_free(sim);
}
