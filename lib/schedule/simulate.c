/* The rules are those of cargo's job queue, in core/compiler/job_queue and dependency_queue.rs. */
#include "schedule/simulate.h"

#include <stdlib.h>

#include "graph/order.h"
#include "schedule/rustc.h"

/* How far a unit is from starting, and from having nothing unfinished upstream. */
typedef struct {
	uint32_t waits;
	uint32_t unfinished; /* itself, and each dependency that has some */
} Progress;

struct Simulator {
	const Build *build;
	Graph deps, dependents;
	Graph waiters[WAIT_UPSTREAM]; /* the dependents that wait for the rmeta, and for the finish */
	Id *order;
	uint32_t *dependent_counts; /* cargo's priorities; null until a run needs them */
	uint32_t *usual_ranks;      /* among equals, without a seed; likewise */
	/* The state of a run. */
	const Setup *setup;
	Schedule schedule;
	Progress *progress;
	Jobserver server;
	VEC(Nanos) queues;
	Heap pending;
	Heap ready; /* those that became so in this turn, on their way to pending */
	IdList settling;
	uint32_t arrivals;
	size_t started;
	Id token_from;
};

typedef struct {
	Nanos observed_start;
	Str name;
	Id id;
} Tie;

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
	sim->schedule = (Schedule){xcalloc(count, sizeof(Slot)), xcalloc(count, sizeof(Id)), count, 0};
	sim->progress = xcalloc(count, sizeof *sim->progress);
	sim->server.compilers = xcalloc(count, sizeof *sim->server.compilers);
	return sim;
}

void
simulator_free(Simulator *simulator)
{
	graph_free(&simulator->deps);
	graph_free(&simulator->dependents);
	graph_free(&simulator->waiters[WAIT_RMETA]);
	graph_free(&simulator->waiters[WAIT_FINISH]);
	schedule_free(&simulator->schedule);
	free(simulator->order);
	free(simulator->dependent_counts);
	free(simulator->usual_ranks);
	free(simulator->progress);
	free(simulator->server.compilers);
	free(simulator->server.timers.items);
	free(simulator->queues.items);
	free(simulator->pending.items);
	free(simulator->ready.items);
	free(simulator->settling.items);
	free(simulator);
}

static int
usual_order(const void *left, const void *right)
{
	const Tie *a = left;
	const Tie *b = right;
	if (a->observed_start != b->observed_start)
		return COMPARE(a->observed_start, b->observed_start);
	return str_compare(a->name, b->name);
}

static uint32_t *
rank_ties(const Build *build)
{
	size_t count = build->units.count;
	Tie *ties = xcalloc(count, sizeof *ties);
	for (Id id = 0; id < count; id++)
		ties[id] = (Tie){build->units.items[id].observed_start, intern_key(&build->names, id), id};
	sort(ties, count, sizeof *ties, usual_order);
	uint32_t *ranks = xcalloc(count, sizeof *ranks);
	for (uint32_t rank = 0; rank < count; rank++)
		ranks[ties[rank].id] = rank;
	free(ties);
	return ranks;
}

static void
become_ready(Simulator *sim, Id id, Id blocker)
{
	sim->schedule.slots[id].ready = sim->schedule.wall;
	sim->schedule.slots[id].blocker = blocker;
	uint64_t shuffled[] = {sim->setup->seed, sim->usual_ranks[id]};
	int64_t rank = (int64_t)(sim->setup->seed ? hash_bytes(KEY_OF(shuffled)) >> 1 : shuffled[1]);
	heap_push(&sim->ready, (HeapEntry){-rank, 0, id});
}

static void
release_waiters(Simulator *sim, Wait wait, Id dep)
{
	Ids waiters = graph_targets(&sim->waiters[wait], dep);
	for (size_t i = 0; i < waiters.count; i++)
		if (!--sim->progress[waiters.items[i]].waits)
			become_ready(sim, waiters.items[i], dep);
}

/* Passes FINISHED's end on to the units that now have nothing unfinished upstream. */
static void
settle(Simulator *sim, Id finished)
{
	if (!--sim->progress[finished].unfinished)
		VEC_PUSH(sim->settling, finished);
	while (sim->settling.count) {
		Ids dependents =
		    graph_targets(&sim->dependents, sim->settling.items[--sim->settling.count]);
		for (size_t i = 0; i < dependents.count; i++) {
			Id id = dependents.items[i];
			uint32_t unfinished = --sim->progress[id].unfinished;
			if (!unfinished)
				VEC_PUSH(sim->settling, id);
			else if (unfinished == 1 && needs_upstream(sim->build->units.items[id].kind))
				become_ready(sim, id, finished);
		}
	}
}

static void
hear(Simulator *sim, Id id, unsigned heard)
{
	if (heard == HEARD_RMETA) {
		sim->schedule.slots[id].rmeta = sim->schedule.wall;
		if (!sim->setup->unpipelined)
			release_waiters(sim, WAIT_RMETA, id);
		return;
	}
	sim->schedule.slots[id].finish = sim->schedule.wall;
	if (sim->setup->unpipelined)
		release_waiters(sim, WAIT_RMETA, id);
	release_waiters(sim, WAIT_FINISH, id);
	settle(sim, id);
}

/* The highest priority starts first, and among equals the last to arrive. */
static void
start_pending(Simulator *sim)
{
	const Setup *setup = sim->setup;
	while (sim->ready.count) {
		Id id = heap_pop(&sim->ready).id;
		int64_t priority = 0;
		if (setup->jobs != UNLIMITED)
			priority = setup->priorities ? setup->priorities[id] : sim->dependent_counts[id];
		heap_push(&sim->pending, (HeapEntry){-priority, ~sim->arrivals++, id});
	}
	while (sim->pending.count && sim->server.free_tokens) {
		Id id = heap_pop(&sim->pending).id;
		Slot *slot = &sim->schedule.slots[id];
		slot->start = sim->schedule.wall;
		slot->token_from = slot->start > slot->ready ? sim->token_from : NO_ID;
		sim->schedule.order[sim->started++] = id;
		rustc_start(&sim->server, id, &sim->build->units.items[id]);
	}
}

static Jobserver
idle_server(const Jobserver *old, const Setup *setup)
{
	return (Jobserver){.compilers = old->compilers,
	                   .timers = old->timers,
	                   .free_tokens = setup->jobs == UNLIMITED ? UINT32_MAX : setup->jobs,
	                   .first_asking = NO_ID,
	                   .frontend_threads = setup->frontend_threads,
	                   .whole_units = setup->whole_units};
}

static void
reset(Simulator *sim, const Setup *setup)
{
	const Build *build = sim->build;
	if (!sim->usual_ranks)
		sim->usual_ranks = rank_ties(build);
	if (!sim->dependent_counts && setup->jobs != UNLIMITED)
		sim->dependent_counts = graph_count_dependents(&sim->deps, sim->order);
	sim->setup = setup;
	sim->server = idle_server(&sim->server, setup);
	sim->schedule.wall = 0;
	sim->started = sim->arrivals = 0;
	size_t cgu_count = 0;
	for (Id id = 0; id < build->units.count; id++)
		cgu_count += build->units.items[id].codegen.count;
	VEC_RESERVE(sim->queues, cgu_count + 1);
	Nanos *queue = sim->queues.items;
	for (Id id = 0; id < build->units.count; id++) {
		sim->server.compilers[id].queue = queue;
		queue += build->units.items[id].codegen.count;
		uint32_t dep_count = (uint32_t)graph_targets(&sim->deps, id).count;
		sim->progress[id] = (Progress){.waits = dep_count, .unfinished = dep_count + 1};
		if (!dep_count)
			become_ready(sim, id, NO_ID);
	}
}

/*
 * Threads that share too few cores all slow down alike. So their timers keep the time that each
 * would take on a core of its own, and only the wall clock stretches.
 */
static void
advance_clock(Simulator *sim)
{
	Jobserver *server = &sim->server;
	Nanos step = server->timers.items[0].key - server->now;
	uint32_t threads = (uint32_t)server->timers.count;
	uint32_t cores = sim->setup->cores;
	server->now += step;
	if (cores != UNLIMITED && threads > cores)
		step = (Nanos)((double)step * threads / cores);
	sim->schedule.wall += step;
}

Schedule *
simulate(Simulator *simulator, const Setup *setup)
{
	Jobserver *server = &simulator->server;
	reset(simulator, setup);
	for (start_pending(simulator); server->timers.count;) {
		advance_clock(simulator);
		while (server->timers.count && server->timers.items[0].key == server->now) {
			HeapEntry timer = heap_pop(&server->timers);
			uint32_t free_before = server->free_tokens;
			unsigned heard = rustc_wake(server, timer);
			if (server->free_tokens > free_before)
				simulator->token_from = timer.id;
			if (heard)
				hear(simulator, timer.id, heard);
		}
		start_pending(simulator);
		jobserver_grant(server);
	}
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

Nanos
codegen_span(const Codegen *codegen, uint32_t threads)
{
	if (!codegen->count)
		return 0;
	/* Its cost is all codegen, whose span is too short to make the CGUs shrink. */
	Unit unit = {.cost = 1, .codegen = *codegen};
	unit.codegen.span = 1;
	if (MAX(codegen->count, codegen->lto_count) < 2)
		return codegen->lowering[0] + codegen->llvm[0] + (codegen->lto_count ? codegen->lto[0] : 0);
	Rustc rustc = {.queue = xcalloc(codegen->count, sizeof(Nanos))};
	Jobserver server = idle_server(&(Jobserver){.compilers = &rustc}, &(Setup){.jobs = threads});
	for (rustc_start(&server, 0, &unit); server.timers.count; jobserver_grant(&server)) {
		server.now = server.timers.items[0].key;
		rustc_wake(&server, heap_pop(&server.timers));
	}
	free(server.timers.items);
	free(rustc.queue);
	return server.now;
}
