#include "predict/model/price.h"

#include <stdlib.h>

#include "base/graph/heap.h"
#include "predict/schedule/simulate.h"

const char *const model_names[MODEL_COUNT] = {"default", "sum", "frontend", "modules"};
const char *const part_names[PART_COUNT] = {"fixed",    "loading", "crate-wide",
                                            "metadata", "threads", "tail"};

enum { FOLDS = 20 };

/* Sets UNIT's times by one of the models that are not fitted. It is left without CGUs. */
static void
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

/*
 * Gives each listed unit the cost that it has with the threads that it gets in a build at JOBS.
 * A later simulation, at any -j, comes out as it would have without this.
 */
static void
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

/* The fewest threads that come near CODEGEN's measured span, or beyond which little is gained. */
static uint32_t
threads_seen(const Codegen *codegen)
{
	uint32_t threads = 1;
	for (Nanos span = codegen_span(codegen, 1); span > codegen->span + codegen->span / 4;
	     threads++) {
		Nanos with_more = codegen_span(codegen, threads + 1);
		if (with_more >= span - span / 100)
			break;
		span = with_more;
	}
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

static void
omit_parts(Model *model, const bool *omitted)
{
	if (omitted[PART_FIXED])
		model->fixed = 0;
	if (omitted[PART_LOADING])
		model->loading = 0;
	if (omitted[PART_CRATE_WIDE])
		model->wide_frontend = model->wide_backend = model->generics = 0;
	if (omitted[PART_METADATA])
		model->metadata_scale = 0;
	if (omitted[PART_TAIL])
		model->tails[false] = model->tails[true] = (Tail){0};
}

static Code
code_to_price(const Code *code, const Pricing *pricing)
{
	Code known = *code;
	if (pricing->as_unbuilt) {
		known.has_wide = false;
		known.wide = (Work){0};
	}
	if (pricing->as_unbuilt || pricing->omitted[PART_METADATA])
		known.owned.metadata = known.wide.metadata = 0;
	return known;
}

/* Prices the units marked in CHOSEN, learning from RECORDED. */
static void
price_chosen(Build *build, const Build *recorded, const uint32_t *upstream, const Code *code,
             const bool *chosen, const Pricing *pricing)
{
	Model model = model_fit(recorded, upstream, code, pricing->held_out ? chosen : NULL);
	omit_parts(&model, pricing->omitted);
	for (Id id = 0; id < build->units.count; id++) {
		if (!chosen[id])
			continue;
		Unit *unit = &build->units.items[id];
		Code remains =
		    pricing->held_out ? code[id] : what_remains(&model, &code[id], unit, upstream[id]);
		Code known = code_to_price(&remains, pricing);
		model_price(&model, &known, upstream[id], unit, &build->arena);
	}
}

/* The listed units, in order of cost, are dealt out to FOLD_COUNT folds. */
static void
price_folds(Build *build, const Code *code, const Pricing *pricing, size_t fold_count)
{
	size_t count = build->units.count;
	Build recorded = build_copy(build);
	uint32_t *upstream = build_count_upstream(build);
	Heap by_cost = {0};
	Id *by_name = intern_sorted(&build->names);
	for (uint32_t rank = 0; rank < count; rank++)
		if (code[by_name[rank]].listed)
			heap_push(&by_cost,
			          (HeapEntry){build->units.items[by_name[rank]].cost, rank, by_name[rank]});
	fold_count = MIN(fold_count, by_cost.count);
	bool *folds = xcalloc(fold_count * count, sizeof *folds);
	for (size_t dealt = 0; fold_count && by_cost.count; dealt++)
		folds[dealt % fold_count * count + heap_pop(&by_cost).id] = true;
	for (size_t fold = 0; fold < fold_count; fold++)
		price_chosen(build, &recorded, upstream, code, folds + fold * count, pricing);
	free(upstream);
	free(folds);
	free(by_name);
	free(by_cost.items);
	build_free(&recorded);
}

void
price_build(Build *build, const Code *code, const Pricing *pricing)
{
	if (pricing->kind == MODEL_DEFAULT)
		price_folds(build, code, pricing, pricing->held_out ? FOLDS : 1);
	for (Id id = 0; id < build->units.count; id++) {
		Code known = code_to_price(&code[id], pricing);
		if (known.listed && pricing->kind != MODEL_DEFAULT)
			price_simply(pricing->kind, &known, &build->units.items[id]);
		if (known.listed && pricing->omitted[PART_THREADS])
			build->units.items[id].codegen = (Codegen){0};
	}
	if (pricing->kind == MODEL_DEFAULT)
		price_threads(build, code, pricing->jobs);
}
