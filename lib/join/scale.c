#include "join/scale.h"

#include <stdlib.h>

#include "base/table/filter.h"
#include "base/table/index.h"
#include "read/profile/labels.h"

/* The rows that share one measured time. */
typedef struct {
	IdList rows;
	VEC(int64_t) times;
	Nanos total;  /* what they must add up to */
	Nanos unseen; /* the part of the measured time that is in no profile */
} Part;

/* Only a deep profile tells metadata from the queries that it triggers, so the two scale as one. */
typedef struct {
	Part frontend, backend;
	bool has_rows;
} UnitCosts;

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

static void
gather_rows(UnitCosts *by_unit, const Interner *names, const Table *costs, const Table *units)
{
	Column unit = header_need(costs->header, STR("unit"));
	Column phase = header_need(costs->header, STR("phase"));
	Column time = header_need(costs->header, STR("self_ms"));
	for (Id i = 0; i < costs->rows.count; i++) {
		const Row *row = &costs->rows.items[i];
		Id id = row_reference(row, unit, names, units);
		by_unit[id].has_rows = true;
		size_t which = 1 + row_choice(row, phase, PHASE_NAMES + 1, PHASE_COUNT - 1);
		if (which > PHASE_BACKEND || row_time(row, time) <= 0)
			continue;
		Part *part = which == PHASE_BACKEND ? &by_unit[id].backend : &by_unit[id].frontend;
		VEC_PUSH(part->rows, i);
		VEC_PUSH(part->times, row_time(row, time));
	}
}

static void
put_part(Filter *filter, const Table *costs, Str unit, Phase phase, const Part *part)
{
	Column time = header_need(costs->header, STR("self_ms"));
	Nanos *shares = xcalloc(part->rows.count, sizeof *shares);
	apportion(part->total, part->times.items, part->rows.count, shares);
	for (size_t i = 0; i < part->rows.count; i++) {
		filter_begin(filter, &costs->rows.items[part->rows.items[i]]);
		filter_set_time(filter, time, shares[i]);
		filter_put(filter);
	}
	free(shares);
	for (Column column = 0; column < costs->header->names.count; column++)
		filter_set(filter, column, STR(""));
	filter_set(filter, header_need(costs->header, STR("unit")), unit);
	filter_set(filter, header_need(costs->header, STR("phase")), str_from(PHASE_NAMES[phase]));
	filter_set_time(filter, time, part->unseen + (part->rows.count ? 0 : part->total));
	filter_put(filter);
}

void
scale_costs(const Table *costs, const Table *units)
{
	Interner names = table_index(units, header_need(units->header, STR("unit")));
	UnitCosts *by_unit = xcalloc(units->rows.count, sizeof *by_unit);
	for (Id id = 0; id < units->rows.count; id++)
		by_unit[id] = read_totals(&units->rows.items[id]);
	gather_rows(by_unit, &names, costs, units);

	Filter filter = filter_open(costs->header);
	filter_put_header(&filter);
	for (Id id = 0; id < units->rows.count; id++) {
		if (!by_unit[id].has_rows)
			continue;
		Str unit = intern_key(&names, id);
		put_part(&filter, costs, unit, PHASE_FRONTEND, &by_unit[id].frontend);
		put_part(&filter, costs, unit, PHASE_METADATA, &(Part){0});
		put_part(&filter, costs, unit, PHASE_BACKEND, &by_unit[id].backend);
	}
	filter_close(&filter);
	free(by_unit);
}
