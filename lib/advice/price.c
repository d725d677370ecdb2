#include "advice/price.h"

#include <stdlib.h>

#include "schedule/simulate.h"

/*
 * No two builds are alike. Besides the recorded one, each change is tried in pairs of builds whose
 * units take up to a tenth more and as much less, and where cargo breaks its ties otherwise.
 */
enum { PAIRS = 10, RUNS = 1 + 2 * PAIRS, JITTER_PER_MILLE = 100, OUTLIERS = 2 };

static double
jitter(Str unit, size_t run)
{
	uint64_t seed[] = {(run + 1) / 2, hash_bytes(unit)};
	double offset =
	    (double)(hash_bytes(KEY_OF(seed)) % (2 * JITTER_PER_MILLE + 1)) - JITTER_PER_MILLE;
	return 1 + (run % 2 ? offset : -offset) / 1000;
}

static void
apply(Build *build, Setup *setup, const Fix *fix)
{
	trim_build(build, fix->trims);
	for (size_t i = 0; i < fix->cuts.count; i++)
		build_unlink(build, fix->cuts.items[i].from, fix->cuts.items[i].to);
	for (size_t i = 0; i < fix->links.count; i++)
		build_link(build, fix->links.items[i].from, fix->links.items[i].to);
	for (size_t i = 0; i < fix->dropped.count; i++) {
		unit_scale(build, fix->dropped.items[i], 0);
		build->units.items[fix->dropped.items[i]].deps.count = 0;
	}
	setup->jobs *= fix->doubles_jobs ? 2 : 1;
}

static void
run_varied(Build *build, Setup setup, Nanos *walls)
{
	size_t size = build->units.count * sizeof(Unit);
	Unit *recorded = xcalloc(build->units.count, sizeof(Unit));
	memcpy(recorded, build->units.items, size);
	Simulator *simulator = simulator_new(build);
	for (size_t run = 0; run < RUNS; run++) {
		for (Id id = 0; run && id < build->units.count; id++)
			unit_scale(build, id, jitter(build_name(build, id), run));
		setup.seed = run;
		walls[run] = simulate(simulator, &setup)->wall;
		memcpy(build->units.items, recorded, size);
	}
	simulator_free(simulator);
	free(recorded);
}

/* Fills SAVINGS, ascending, with what the COUNT changes in LIST save together in each run. */
static void
find_savings(const Advisor *advisor, const Advice *list, size_t count, const Nanos *before,
             Nanos *savings)
{
	Build build = build_copy(&advisor->workspace->build);
	Setup setup = {.jobs = advisor->workspace->jobs};
	for (size_t i = 0; i < count; i++)
		apply(&build, &setup, &list[i].fix);
	run_varied(&build, setup, savings);
	build_free(&build);
	for (size_t run = 0; run < RUNS; run++)
		savings[run] = before[run] - savings[run];
	sort(savings, RUNS, sizeof *savings, compare_times);
}

/* One run sorts out most proposals. */
static bool
is_promising(const Advisor *advisor, const Advice *advice)
{
	Build build = build_copy(&advisor->workspace->build);
	Setup setup = {.jobs = advisor->workspace->jobs};
	apply(&build, &setup, &advice->fix);
	Nanos saving = advisor->wall - simulate_once(&build, &setup);
	build_free(&build);
	return saving >= advice->least / 4;
}

static int
largest_first(const void *left, const void *right)
{
	const Advice *a = left;
	const Advice *b = right;
	if (a->saves != b->saves)
		return COMPARE(b->saves, a->saves);
	return str_compare(buf_str(&a->text), buf_str(&b->text));
}

void
price_advice(Advisor *advisor, size_t top)
{
	Nanos before[RUNS];
	Nanos savings[RUNS];
	if (!advisor->workspace->build.units.count) {
		advisor->list.count = 0;
		return;
	}
	Build unchanged = build_copy(&advisor->workspace->build);
	run_varied(&unchanged, (Setup){.jobs = advisor->workspace->jobs}, before);
	build_free(&unchanged);

	Advice *list = advisor->list.items;
	size_t kept = 0;
	for (size_t i = 0; i < advisor->list.count; i++) {
		Advice advice = list[i];
		if (!is_promising(advisor, &advice))
			continue;
		find_savings(advisor, &advice, 1, before, savings);
		advice.saves = advice.together = savings[RUNS / 2];
		advice.low = savings[OUTLIERS];
		advice.high = savings[RUNS - 1 - OUTLIERS];
		if (advice.saves >= advice.least && advice.low > 0)
			list[kept++] = advice;
	}
	sort(list, kept, sizeof *list, largest_first);
	advisor->list.count = MIN(kept, top);
	for (size_t i = 1; i < advisor->list.count; i++) {
		find_savings(advisor, list, i + 1, before, savings);
		list[i].together = savings[RUNS / 2];
	}
}
