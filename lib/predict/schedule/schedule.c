#include "predict/schedule/schedule.h"

#include <stdlib.h>

/* A moment in the life of a unit. */
typedef struct {
	Nanos time;
	Id unit;
} Moment;

static Moment
later(Moment a, Moment b)
{
	return a.unit == NO_ID || b.time > a.time ? b : a;
}

/* UPSTREAM holds, by unit, the last finish among it and all that it depends on. */
/*
 * A timings report rounds starts and durations to 10 ms each, so a unit may seem to end just after
 * the one that took its place began. STARTS has every start, for such a report.
 */
static Nanos
observed_finish(const Unit *unit, const Interner *starts)
{
	const Nanos rounding = (Nanos)10 * NANOS_PER_MS;
	Nanos earlier = unit->observed_start + unit->cost - rounding;
	bool overlaps = unit->cost > rounding && intern_find(starts, KEY_OF(earlier)) != NO_ID;
	return overlaps ? earlier : earlier + rounding;
}

static void
observe_unit(Schedule *schedule, const Build *build, Id id, Moment *upstream,
             const Interner *starts)
{
	const Unit *unit = &build->units.items[id];
	Nanos start = unit->observed_start;
	Nanos finish = observed_finish(unit, starts);
	Moment ready = {0, NO_ID};
	upstream[id] = (Moment){finish, id};
	for (size_t i = 0; i < unit->deps.count; i++) {
		Id dep = unit->deps.items[i];
		Moment moments[WAIT_COUNT] = {[WAIT_RMETA] = {schedule->slots[dep].rmeta, dep},
		                              [WAIT_FINISH] = {schedule->slots[dep].finish, dep},
		                              [WAIT_UPSTREAM] = upstream[dep]};
		ready = later(ready, moments[wait_between(unit->kind, build->units.items[dep].kind)]);
		upstream[id] = later(upstream[id], upstream[dep]);
	}
	schedule->slots[id] = (Slot){.ready = ready.time,
	                             .start = start,
	                             .rmeta = MIN(start + unit_frontend(unit), finish),
	                             .finish = finish,
	                             .blocker = ready.unit,
	                             .token_from = NO_ID};
	schedule->wall = MAX(schedule->wall, finish);
}

Schedule
schedule_observed(const Build *build)
{
	size_t count = build->units.count;
	Graph graph = build_graph(build);
	Schedule schedule = {xcalloc(count, sizeof(Slot)), build_order(build, &graph), count, 0};
	Moment *upstream = xcalloc(count, sizeof *upstream);
	Interner starts = {0};
	for (size_t i = 0; i < count && build->blockers_only; i++)
		intern(&starts, KEY_OF(build->units.items[i].observed_start));
	for (size_t i = 0; i < count; i++)
		observe_unit(&schedule, build, schedule.order[i], upstream, &starts);
	intern_free(&starts);
	free(upstream);
	graph_free(&graph);
	return schedule;
}

void
schedule_free(Schedule *schedule)
{
	free(schedule->slots);
	free(schedule->order);
	*schedule = (Schedule){0};
}

static void
lower(Nanos *limit, Nanos time)
{
	*limit = MIN(*limit, time);
}

/* UPSTREAM_BY holds, by unit, when it and all that it depends on must have finished. */
static void
pass_slack_back(Slot *slots, const Build *build, Id id, bool unpipelined, Nanos *upstream_by)
{
	const Unit *unit = &build->units.items[id];
	Slot *slot = &slots[id];
	lower(&slot->slack, upstream_by[id] - slot->finish);
	/* An observed wait has no known cause, so the path goes on through the last blocker. */
	Nanos start_by = (slot->token_from == NO_ID ? slot->ready : slot->start) + slot->slack;
	if (slot->token_from != NO_ID)
		lower(&slots[slot->token_from].slack, slot->slack);
	for (size_t i = 0; i < unit->deps.count; i++) {
		Id dep = unit->deps.items[i];
		Wait wait = wait_between(unit->kind, build->units.items[dep].kind);
		Nanos needed = wait == WAIT_RMETA && !unpipelined ? slots[dep].rmeta : slots[dep].finish;
		lower(&slots[dep].slack, start_by - needed);
		lower(&upstream_by[dep], upstream_by[id]);
		if (wait == WAIT_UPSTREAM)
			lower(&upstream_by[dep], start_by);
	}
}

void
schedule_find_slack(Schedule *schedule, const Build *build, bool unpipelined)
{
	Nanos *upstream_by = xcalloc(schedule->count, sizeof *upstream_by);
	for (Id id = 0; id < schedule->count; id++)
		upstream_by[id] = schedule->slots[id].slack = schedule->wall;
	for (size_t i = schedule->count; i-- > 0;)
		pass_slack_back(schedule->slots, build, schedule->order[i], unpipelined, upstream_by);
	free(upstream_by);
}

void
schedule_path_edges(const Schedule *schedule, const Build *build, bool unpipelined, EdgeList *edges)
{
	const Slot *slots = schedule->slots;
	Nanos *upstream = xcalloc(schedule->count, sizeof *upstream); /* the last finish there */
	for (size_t at = 0; at < schedule->count; at++) {
		Id id = schedule->order[at];
		const Unit *unit = &build->units.items[id];
		upstream[id] = slots[id].finish;
		for (size_t i = 0; i < unit->deps.count; i++) {
			Id dep = unit->deps.items[i];
			Nanos times[WAIT_COUNT] = {[WAIT_RMETA] =
			                               unpipelined ? slots[dep].finish : slots[dep].rmeta,
			                           [WAIT_FINISH] = slots[dep].finish,
			                           [WAIT_UPSTREAM] = upstream[dep]};
			Wait wait = wait_between(unit->kind, build->units.items[dep].kind);
			if (!slots[id].slack && times[wait] == slots[id].start)
				VEC_PUSH(*edges, (Edge){id, dep});
			upstream[id] = MAX(upstream[id], upstream[dep]);
		}
	}
	free(upstream);
}

Nanos *
schedule_path_lengths(const Schedule *schedule)
{
	Nanos *lengths = xcalloc(schedule->count, sizeof *lengths);
	for (Id id = 0; id < schedule->count; id++)
		lengths[id] = schedule->wall - schedule->slots[id].start - schedule->slots[id].slack;
	return lengths;
}

Usage
schedule_usage(const Schedule *schedule)
{
	Usage usage = {0};
	Nanos *starts = xcalloc(schedule->count, sizeof *starts);
	Nanos *finishes = xcalloc(schedule->count, sizeof *finishes);
	for (Id id = 0; id < schedule->count; id++) {
		starts[id] = schedule->slots[id].start;
		finishes[id] = schedule->slots[id].finish;
		usage.total += finishes[id] - starts[id];
	}
	sort(starts, schedule->count, sizeof *starts, compare_times);
	sort(finishes, schedule->count, sizeof *finishes, compare_times);
	for (size_t started = 1, finished = 0; started <= schedule->count; started++) {
		while (finished < started && finishes[finished] <= starts[started - 1])
			finished++;
		usage.peak = MAX(usage.peak, started - finished);
	}
	usage.parallelism = (double)usage.total / (double)schedule->wall;
	free(starts);
	free(finishes);
	return usage;
}
