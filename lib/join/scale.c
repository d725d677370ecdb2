#include "join/scale.h"

#include <stdlib.h>

#include "base/table/filter.h"
#include "base/table/index.h"
#include "read/profile/labels.h"

/*
 * A check does a stage's work in about the time that the build took, give or take the machine's
 * drift. Past this factor the build did work that the check did not, such as optimising MIR.
 */
enum { MAX_STRETCH = 2 };

typedef struct {
	const Row *row;
	Nanos time;
	Id stage;
	bool is_timed;
} Cost;

/* The rows that share one measured time. */
typedef struct {
	VEC(Cost) costs;
	Nanos total;  /* what they must add up to */
	Nanos unseen; /* the part of the measured time that is in no profile */
} StageCosts;

/* Only a deep profile tells metadata from the queries that it triggers, so the two scale as one. */
typedef struct {
	StageCosts frontend, backend;
	bool has_rows;
} UnitCosts;

typedef struct {
	Nanos timed, checked;
	bool timed_has_owner, checked_has_owner;
} StageTimes;

typedef struct {
	const Table *units;
	Interner unit_names;
	UnitCosts *by_unit;
	Interner stage_names; /* within each unit */
	VEC(StageTimes) stages;
	Nanos total;
} Scaler;

static UnitCosts
read_totals(const Row *unit)
{
	Nanos frontend = MAX(time_in(unit, "frontend_ms"), 0);
	Nanos startup = MIN(MAX(time_in(unit, "startup_ms"), 0), frontend);
	return (UnitCosts){
	    .frontend = {.total = frontend - startup, .unseen = startup},
	    .backend = {.total = MAX(time_in(unit, "backend_ms"), 0)},
	};
}

static Id
add_to_stage(Scaler *scaler, Id unit, Str name, Cost cost, bool has_owner)
{
	Id id = intern_in(&scaler->stage_names, unit, name);
	if (id == scaler->stages.count)
		VEC_PUSH(scaler->stages, (StageTimes){0});
	StageTimes *stage = &scaler->stages.items[id];
	*(cost.is_timed ? &stage->timed : &stage->checked) += cost.time;
	*(cost.is_timed ? &stage->timed_has_owner : &stage->checked_has_owner) |= has_owner;
	return id;
}

static void
gather_rows(Scaler *scaler, const Table *table, bool is_timed)
{
	Column unit = header_need(table->header, STR("unit"));
	Column phase = header_need(table->header, STR("phase"));
	Column time = header_need(table->header, STR("self_ms"));
	Column stage = header_find(table->header, STR("stage"));
	Column owner = header_find(table->header, STR("owner"));
	for (const Row *row = table->rows.items; row < table->rows.items + table->rows.count; row++) {
		Id id = row_reference(row, unit, &scaler->unit_names, scaler->units);
		UnitCosts *costs = &scaler->by_unit[id];
		costs->has_rows = true;
		size_t which = 1 + row_choice(row, phase, PHASE_NAMES + 1, PHASE_COUNT - 1);
		Cost cost = {row, row_summand(row, time, &scaler->total), NO_ID, is_timed};
		if (which > PHASE_BACKEND || !cost.time)
			continue;
		if (which != PHASE_BACKEND)
			cost.stage =
			    add_to_stage(scaler, id, row_text(row, stage), cost, row_text(row, owner).len);
		StageCosts *part = which == PHASE_BACKEND ? &costs->backend : &costs->frontend;
		VEC_PUSH(part->costs, cost);
	}
}

/* Where only the check has owners, its rows get as much of the stage as they can stand for. */
static Nanos
blended_time(const Scaler *scaler, Cost cost)
{
	if (cost.stage == NO_ID)
		return cost.is_timed ? cost.time : 0;
	StageTimes stage = scaler->stages.items[cost.stage];
	bool knows_more = stage.checked_has_owner && !stage.timed_has_owner;
	Nanos explained = knows_more ? MIN(stage.timed, MAX_STRETCH * stage.checked) : 0;
	double factor = cost.is_timed ? 1 - (double)explained / (double)stage.timed
	                              : (double)explained / (double)stage.checked;
	return (Nanos)((double)cost.time * factor);
}

/* Returns the sum of the rows' new times. */
static Nanos
blend(const Scaler *scaler, StageCosts *part)
{
	Nanos sum = 0;
	size_t kept = 0;
	for (size_t i = 0; i < part->costs.count; i++) {
		Cost cost = part->costs.items[i];
		cost.time = blended_time(scaler, cost);
		sum += cost.time;
		if (cost.time)
			part->costs.items[kept++] = cost;
	}
	part->costs.count = kept;
	return sum;
}

/* The build's profile has no queries, so what they do outside any stage is in no row. */
static void
blend_unit(const Scaler *scaler, UnitCosts *costs)
{
	Nanos seen = blend(scaler, &costs->frontend);
	seen = MIN(seen, costs->frontend.total);
	costs->frontend.unseen += costs->frontend.total - seen;
	costs->frontend.total = seen;
	blend(scaler, &costs->backend);
}

static void
put_part(Filter *filter, const Header *header, Str unit, Phase phase, const StageCosts *part)
{
	Column time = header_need(header, STR("self_ms"));
	size_t count = part->costs.count;
	Nanos *weights = xcalloc(2 * count, sizeof *weights);
	Nanos *shares = weights + count;
	for (size_t i = 0; i < count; i++)
		weights[i] = part->costs.items[i].time;
	apportion(part->total, weights, count, shares);
	for (size_t i = 0; i < count; i++) {
		filter_begin(filter, part->costs.items[i].row);
		filter_set_time(filter, time, shares[i]);
		filter_put(filter);
	}
	free(weights);
	for (Column column = 0; column < header->names.count; column++)
		filter_set(filter, column, STR(""));
	filter_set(filter, header_need(header, STR("unit")), unit);
	filter_set(filter, header_need(header, STR("phase")), str_from(PHASE_NAMES[phase]));
	filter_set_time(filter, time, part->unseen + (count ? 0 : part->total));
	filter_put(filter);
}

static void
need_same_columns(const Header *costs, const Header *timed)
{
	bool is_same = costs->names.count == timed->names.count;
	for (size_t i = 0; is_same && i < costs->names.count; i++)
		is_same = str_equal(costs->names.items[i], timed->names.items[i]);
	if (!is_same)
		die_at(timed->place, "its columns differ from those of %s; make both with the same -g",
		       costs->place.file);
}

void
scale_costs(const Table *costs, const Table *timed, const Table *units)
{
	Scaler scaler = {units, table_index(units, header_need(units->header, STR("unit"))),
	                 .by_unit = xcalloc(units->rows.count, sizeof(UnitCosts))};
	for (Id id = 0; id < units->rows.count; id++)
		scaler.by_unit[id] = read_totals(&units->rows.items[id]);
	gather_rows(&scaler, costs, false);
	if (timed) {
		need_same_columns(costs->header, timed->header);
		gather_rows(&scaler, timed, true);
	}

	Filter filter = filter_open(costs->header);
	filter_put_header(&filter);
	for (Id id = 0; id < units->rows.count; id++) {
		UnitCosts *unit = &scaler.by_unit[id];
		if (!unit->has_rows)
			continue;
		if (timed)
			blend_unit(&scaler, unit);
		Str name = intern_key(&scaler.unit_names, id);
		put_part(&filter, costs->header, name, PHASE_FRONTEND, &unit->frontend);
		put_part(&filter, costs->header, name, PHASE_METADATA, &(StageCosts){0});
		put_part(&filter, costs->header, name, PHASE_BACKEND, &unit->backend);
	}
	filter_close(&filter);
	free(scaler.by_unit);
}
