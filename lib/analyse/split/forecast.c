#include "analyse/split/forecast.h"

#include <math.h>
#include <stdlib.h>

#include "analyse/split/wiring.h"
#include "base/rank.h"

enum { TIE_ORDERS = 7 };

Forecaster
forecaster_new(const Codebase *codebase)
{
	size_t count = codebase->build.units.count;
	Code *code = xcalloc(count, sizeof *code);
	for (Id unit = 0; unit < count; unit++)
		code[unit] = codebase->crates[unit].code;
	uint32_t *upstream = build_count_upstream(&codebase->build);
	Forecaster forecaster = {codebase, codebase->recording->setup,
	                         model_fit(&codebase->build, upstream, code, NULL), upstream};
	free(code);
	return forecaster;
}

double
instances_needed(double share)
{
	/* Fitted to the splits that cratetime-figures(7) scores. */
	static const double EXPONENT = 0.7;
	return pow(share, EXPONENT);
}

static void
add_units(Build *build, const Plan *plan, const Graph *wires)
{
	const Build *recorded = &plan->codebase->build;
	Buf name = {0};
	for (Id id = 0; id < plan->parts.count; id++, name.len = 0) {
		Part part = plan->parts.items[id];
		Unit unit = recorded->units.items[part.origin];
		Str old_name = build_name(recorded, part.origin);
		if (id != part.origin) {
			bool is_library = needs_upstream(unit.kind) && unit.kind != UNIT_TEST;
			unit.kind = is_library ? UNIT_LIB : unit.kind;
			str_cut(&old_name, '/');
			old_name =
			    is_library || !old_name.len ? str_from(unit_kind_names[unit.kind]) : old_name;
			buf_printf(&name, "%.*s/", STR_ARG(plan->parts.items[part.original].name));
		}
		buf_add(&name, old_name);
		size_t stem = name.len;
		for (int copy = 2; build_add(build, buf_str(&name), unit.kind) == NO_ID; copy++) {
			name.len = stem;
			buf_printf(&name, "#%d", copy);
		}
		Ids deps = graph_targets(wires, id);
		unit.deps = (IdList){0};
		for (size_t i = 0; i < deps.count; i++)
			VEC_PUSH(unit.deps, deps.items[i]);
		build->units.items[id] = unit;
	}
	free(name.ptr);
}

/* Adds each symbol of UNIT to the code of its part. Instances lie outside the modules' CGUs. */
static void
gather_code(const Plan *plan, Id unit, Code *code, Code *whole)
{
	const Crate *crate = &plan->codebase->crates[unit];
	Id *last_module = xcalloc(plan->parts.count, sizeof *last_module);
	Id previous = NO_ID;
	for (Id id = crate->symbols.first; id < range_end(crate->symbols); id++) {
		const Symbol *symbol = &plan->codebase->symbols[id];
		Code *part = &code[plan->part_of[id]];
		part->owned = work_sum(part->owned, symbol->work);
		part->owned.backend += symbol->instances;
		if (!symbol->work.backend)
			continue;
		if (!part->modules.count || last_module[plan->part_of[id]] != symbol->module)
			VEC_PUSH(part->modules, 0);
		if (!whole->modules.count || previous != symbol->module)
			VEC_PUSH(whole->modules, 0);
		previous = last_module[plan->part_of[id]] = symbol->module;
		VEC_LAST(part->modules) += symbol->work.backend;
		VEC_LAST(whole->modules) += symbol->work.backend;
	}
	free(last_module);
}

/* What makes the model's price of the whole unit its recorded time, on one thread. */
static double
calibration(const Forecaster *forecaster, Id unit, const Code *whole, Arena *arena)
{
	const Unit *recorded = &forecaster->codebase->build.units.items[unit];
	Unit priced = {.kind = recorded->kind};
	model_price(&forecaster->model, whole, forecaster->upstream[unit], &priced, arena);
	Nanos cost = recorded->cost - recorded->codegen.span + codegen_span(&recorded->codegen, 1);
	if (!recorded->codegen.count) /* its cost is then that on the threads that it had */
		cost = MAX(cost, priced.cost);
	return priced.cost ? (double)MAX(cost, 0) / (double)priced.cost : 1;
}

static void
price_parts(const Forecaster *forecaster, const Plan *plan, Build *build)
{
	const Codebase *codebase = plan->codebase;
	Code *code = xcalloc(plan->parts.count, sizeof *code);
	double *factors = xcalloc(codebase->build.units.count, sizeof *factors);
	for (Id unit = 0; unit < codebase->build.units.count; unit++) {
		Code whole = codebase->crates[unit].code;
		if (!plan->is_split[unit])
			continue;
		gather_code(plan, unit, code, &whole);
		factors[unit] = calibration(forecaster, unit, &whole, &build->arena);
		free(whole.modules.items);
	}
	uint32_t *upstream = build_count_upstream(build);
	for (Id id = 0; id < plan->parts.count; id++) {
		Id origin = plan->parts.items[id].origin;
		const Code *whole = &codebase->crates[origin].code;
		if (!plan->is_split[origin])
			continue;
		model_share(&forecaster->model, whole, forecaster->upstream[origin], &code[id],
		            upstream[id]);
		if (whole->owned.backend)
			code[id].wide.backend = (Nanos)((double)whole->wide.backend *
			                                instances_needed((double)code[id].owned.backend /
			                                                 (double)whole->owned.backend));
		model_price(&forecaster->model, &code[id], upstream[id], &build->units.items[id],
		            &build->arena);
		unit_scale(build, id, factors[origin]);
		free(code[id].modules.items);
	}
	free(upstream);
	free(factors);
	free(code);
}

/* Puts the parts of each unit in the ORDER-th of their orders, all at about its recorded start. */
static void
shuffle_parts(const Plan *plan, Build *build, Id order)
{
	for (Id id = 0; id < plan->parts.count; id++) {
		Id origin = plan->parts.items[id].origin;
		Id draw[] = {order, id};
		if (plan->is_split[origin])
			build->units.items[id].observed_start =
			    MAX(plan->codebase->build.units.items[origin].observed_start, 0) +
			    (Nanos)(hash_bytes(KEY_OF(draw)) % 1000);
	}
}

Forecast
forecast(const Forecaster *forecaster, const Plan *plan)
{
	Build build = {0};
	Graph wires = wire_parts(plan);
	add_units(&build, plan, &wires);
	graph_free(&wires);
	price_parts(forecaster, plan, &build);

	Setup setup = forecaster->setup;
	int64_t *priorities = cargo_priorities(&build);
	setup.priorities = priorities;
	Ranked walls[TIE_ORDERS];
	for (Id order = 0; order < TIE_ORDERS; order++) {
		shuffle_parts(plan, &build, order);
		walls[order] = (Ranked){.value = simulate_once(&build, &setup), .id = order};
	}
	free(priorities);
	rank(walls, TIE_ORDERS);
	shuffle_parts(plan, &build, walls[TIE_ORDERS / 2].id);
	return (Forecast){build, walls[TIE_ORDERS / 2].value};
}
