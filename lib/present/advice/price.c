#include "present/advice/price.h"

#include <stdlib.h>

#include "predict/schedule/simulate.h"

/*
 * No two builds are alike. Besides the recorded one, each change is tried in pairs of builds whose
 * units take up to a tenth more and as much less, and where cargo breaks its ties otherwise.
 */
enum { PAIRS = 10, RUNS = 1 + 2 * PAIRS, JITTER_PER_MILLE = 100, OUTLIERS = 2 };

/* The build after some fixes. A split adds units, after the recorded ones. */
typedef struct {
	const Workspace *workspace;
	const Plan *plan; /* null without a split */
	Build build;
	Setup setup;
} Future;

static Id
origin_of(const Future *future, Id unit)
{
	return future->plan ? future->plan->parts.items[unit].origin : unit;
}

static double
jitter(const Future *future, Id unit, size_t run)
{
	uint64_t seed[] = {(run + 1) / 2,
	                   hash_bytes(build_name(&future->workspace->build, origin_of(future, unit)))};
	double offset =
	    (double)(hash_bytes(KEY_OF(seed)) % (2 * JITTER_PER_MILLE + 1)) - JITTER_PER_MILLE;
	return 1 + (run % 2 ? offset : -offset) / 1000;
}

/* The parts of a split unit lose the work in proportion to their cost. */
static void
trim_parts(Future *future, Trim trim)
{
	const Build *build = &future->build;
	TrimList trims = {0};
	Nanos whole = 0;
	for (Id id = 0; id < build->units.count; id++)
		whole += origin_of(future, id) == trim.unit ? build->units.items[id].cost : 0;
	for (Id id = 0; whole && id < build->units.count; id++) {
		if (origin_of(future, id) != trim.unit)
			continue;
		double share = (double)build->units.items[id].cost / (double)whole;
		VEC_PUSH(trims,
		         (Trim){id, (Nanos)((double)trim.frontend * share),
		                (Nanos)((double)trim.backend * share), (Nanos)((double)trim.tail * share)});
	}
	trim_build(&future->build, trims);
	free(trims.items);
}

static void
apply(Future *future, const Fix *fix)
{
	Build *build = &future->build;
	for (size_t i = 0; i < fix->trims.count; i++)
		trim_parts(future, fix->trims.items[i]);
	for (size_t i = 0; i < fix->cuts.count; i++)
		build_unlink(build, fix->cuts.items[i].from, fix->cuts.items[i].to);
	for (size_t i = 0; i < fix->links.count; i++)
		build_link(build, fix->links.items[i].from, fix->links.items[i].to);
	for (size_t i = 0; i < fix->dropped.count; i++) {
		unit_scale(build, fix->dropped.items[i], 0);
		build->units.items[fix->dropped.items[i]].deps.count = 0;
	}
	future->setup.jobs *= fix->doubles_jobs ? 2 : 1;
}

/* Free its build with build_free. */
static Future
future_with(const Workspace *workspace, const Advice *list, size_t count)
{
	const Study *split = NULL;
	for (size_t i = 0; i < count; i++)
		split = list[i].fix.split ? list[i].fix.split : split;
	Future future = {workspace,
	                 split ? &split->plan : NULL,
	                 build_copy(split ? &split->forecast.build : &workspace->build),
	                 {.jobs = workspace->jobs}};
	for (size_t i = 0; i < count; i++)
		apply(&future, &list[i].fix);
	return future;
}

/* Fills WALLS with the time of each run, after the COUNT fixes in LIST. */
static void
run_varied(const Workspace *workspace, const Advice *list, size_t count, Nanos *walls)
{
	Future future = future_with(workspace, list, count);
	Build *build = &future.build;
	size_t size = build->units.count * sizeof(Unit);
	Unit *unvaried = xduplicate(build->units.items, build->units.count, sizeof(Unit));
	Simulator *simulator = simulator_new(build);
	for (size_t run = 0; run < RUNS; run++) {
		for (Id id = 0; run && id < build->units.count; id++)
			unit_scale(build, id, jitter(&future, id, run));
		future.setup.seed = run;
		walls[run] = simulate(simulator, &future.setup)->wall;
		memcpy(build->units.items, unvaried, size);
	}
	simulator_free(simulator);
	free(unvaried);
	build_free(build);
}

static Saving
find_saving(const Advisor *advisor, const Advice *list, size_t count, const Nanos *before)
{
	Nanos savings[RUNS];
	run_varied(advisor->workspace, list, count, savings);
	for (size_t run = 0; run < RUNS; run++)
		savings[run] = before[run] - savings[run];
	sort(savings, RUNS, sizeof *savings, compare_times);
	return (Saving){savings[RUNS / 2], savings[OUTLIERS], savings[RUNS - 1 - OUTLIERS]};
}

/* One run sorts out most proposals. */
static bool
is_promising(const Advisor *advisor, const Advice *advice)
{
	Future future = future_with(advisor->workspace, advice, 1);
	Nanos saving = advisor->wall - simulate_once(&future.build, &future.setup);
	build_free(&future.build);
	return saving >= advice->least / 4;
}

/* A split keeps the planner's own figure, so that the two commands agree. */
static Saving
price_one(const Advisor *advisor, const Advice *advice, const Nanos *before)
{
	Saving saving = find_saving(advisor, advice, 1, before);
	const Study *split = advice->fix.split;
	if (!split)
		return saving;
	Nanos planned = split->findings.items[0].before - split->forecast.wall;
	return (Saving){planned, MIN(saving.low, planned), MAX(saving.high, planned)};
}

static int
largest_first(const void *left, const void *right)
{
	const Advice *a = left;
	const Advice *b = right;
	if (a->saves.likely != b->saves.likely)
		return COMPARE(b->saves.likely, a->saves.likely);
	return str_compare(buf_str(&a->text), buf_str(&b->text));
}

void
price_advice(Advisor *advisor, size_t top)
{
	Nanos before[RUNS];
	if (!advisor->wall) {
		advisor->list.count = 0;
		return;
	}
	run_varied(advisor->workspace, NULL, 0, before);

	Advice *list = advisor->list.items;
	size_t kept = 0;
	for (size_t i = 0; i < advisor->list.count; i++) {
		Advice advice = list[i];
		if (!is_promising(advisor, &advice))
			continue;
		advice.saves = price_one(advisor, &advice, before);
		advice.together = advice.saves.likely;
		if (advice.saves.likely >= advice.least && advice.saves.low > 0)
			list[kept++] = advice;
	}
	sort(list, kept, sizeof *list, largest_first);
	advisor->list.count = MIN(kept, top);
	for (size_t i = 1; i < advisor->list.count; i++)
		list[i].together = find_saving(advisor, list, i + 1, before).likely;
}
