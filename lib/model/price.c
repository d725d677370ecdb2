#include "model/price.h"

#include <stdlib.h>

#include "schedule/simulate.h"

const char *const model_names[MODEL_COUNT] = {"default", "sum", "frontend", "modules"};

void
price_simply(ModelKind kind, const Code *code, Unit *unit)
{
	Work work = work_sum(code->owned, code->wide);
	Nanos largest = code->wide.backend;
	for (size_t i = 0; i < code->modules.count; i++)
		largest = MAX(largest, code->modules.items[i]);
	unit->frontend = unit->cost = work.frontend + work.metadata;
	unit->metadata = work.metadata;
	unit->backend = work.backend;
	unit->codegen = (Codegen){0};
	if (kind != MODEL_FRONTEND)
		unit->cost += kind == MODEL_SUM ? work.backend : largest;
}

/* A copy of BUILD that can be simulated: a unit without a cost takes no time. */
static Build
timed_copy(const Build *build)
{
	Build copy = build_copy(build);
	for (Id id = 0; id < copy.units.count; id++)
		copy.units.items[id].cost = MAX(copy.units.items[id].cost, 0);
	return copy;
}

void
price_threads(Build *build, const Code *code, uint32_t jobs)
{
	Build timed = timed_copy(build);
	Simulator *simulator = simulator_new(&timed);
	const Slot *slots = simulate(simulator, &(Setup){.jobs = jobs})->slots;
	for (Id id = 0; id < build->units.count; id++) {
		Unit *unit = &build->units.items[id];
		if (!code[id].listed)
			continue;
		Nanos saved = unit->cost - (slots[id].finish - slots[id].start);
		unit->cost -= saved;
		unit->codegen.span -= saved;
	}
	simulator_free(simulator);
	build_free(&timed);
}

/* The fewest threads that come near CODEGEN's measured span. */
static uint32_t
threads_seen(const Codegen *codegen)
{
	uint32_t threads = 1;
	while (threads < codegen->count && codegen_span(codegen, threads) * 4 > codegen->span * 5)
		threads++;
	return threads;
}

uint32_t
recorded_jobs(const Build *build)
{
	Build seen = timed_copy(build);
	uint32_t threads = 0;
	for (Id id = 0; id < seen.units.count; id++) {
		Unit *unit = &seen.units.items[id];
		if (unit->observed_start == UNKNOWN)
			unit->observed_start = unit->cost = 0;
		else if (unit->codegen.count > threads)
			threads = MAX(threads, threads_seen(&unit->codegen));
	}
	Schedule schedule = schedule_observed(&seen);
	uint32_t units = (uint32_t)schedule_usage(&schedule).peak;
	schedule_free(&schedule);
	build_free(&seen);
	return MAX(threads, units);
}

/* If the recorded unit had more symbols than are listed now, their crate-wide time left too. */
static Code
what_remains(const Model *model, const Code *code, const Unit *unit, size_t upstream)
{
	Code remains = *code;
	if (!code->has_wide || !code->owned.frontend || unit->frontend == UNKNOWN)
		return remains;
	Code recorded = *code;
	Nanos others = code->wide.frontend + code->wide.metadata + code->owned.metadata;
	recorded.owned.frontend = MAX(code->owned.frontend, unit->frontend - others);
	recorded.owned.backend = MAX(code->owned.backend, MAX(unit->backend, 0) - code->wide.backend);
	model_share(model, &recorded, upstream, &remains, upstream);
	return remains;
}

void
price_build(Build *build, const Code *code, ModelKind kind, uint32_t jobs)
{
	if (kind != MODEL_DEFAULT) {
		for (Id id = 0; id < build->units.count; id++)
			if (code[id].listed)
				price_simply(kind, &code[id], &build->units.items[id]);
		return;
	}
	Model model = model_fit(build, code, NULL);
	uint32_t *upstream = build_count_upstream(build);
	for (Id id = 0; id < build->units.count; id++) {
		Unit *unit = &build->units.items[id];
		if (!code[id].listed)
			continue;
		Code remains = what_remains(&model, &code[id], unit, upstream[id]);
		model_price(&model, &remains, upstream[id], unit, &build->arena);
	}
	free(upstream);
	price_threads(build, code, jobs);
}
