#include "analyse/remedy/future.h"

#include <stdlib.h>

#include "predict/schedule/trim.h"
#include "predict/schedule/units.h"

/* In the order in which they are made, so that any of them may name a new unit. */
typedef enum {
	EFFECT_NONE,
	EFFECT_SET,
	EFFECT_TRIM,
	EFFECT_CUT,
	EFFECT_LINK,
	EFFECT_DROP,
	EFFECT_JOBS,
	EFFECT_EDIT, /* this is for cratetime fix, and has no effect here */
} Effect;

static Effect
effect_of(const Row *row)
{
	static const char *const names[] = {"set", "trim", "cut", "link", "drop", "jobs", "edit"};
	Column column = column_of(row, "change");
	return row_text(row, column).len ? (Effect)(1 + row_choice(row, column, names, COUNT_OF(names)))
	                                 : EFFECT_NONE;
}

static Id
unit_in(const Future *future, const Row *row, const char *column)
{
	return unit_of_row(&future->build, row, header_need(row->header, str_from(column)));
}

static double
signed_time(const Row *row, const char *column)
{
	int64_t time = row_millionths(row, column_of(row, column));
	if (time != UNKNOWN && llabs(time) > MAX_BUILD_TIME / 365)
		row_refuse(row, column_of(row, column), "is past the limit of a day");
	return time == UNKNOWN ? 0 : (double)time;
}

/* The parts of a split unit lose the work in proportion to their cost. */
static void
trim_parts(Future *future, const Row *row, Ids parts, Id unit)
{
	const Unit *units = future->build.units.items;
	parts = parts.count ? parts : (Ids){&unit, 1};
	double whole = 0;
	for (size_t i = 0; i < parts.count; i++)
		whole += (double)units[parts.items[i]].cost + 1;
	for (size_t i = 0; i < parts.count; i++) {
		double share = ((double)units[parts.items[i]].cost + 1) / whole;
		trim_unit(&future->build,
		          (Trim){parts.items[i], (Nanos)(signed_time(row, "frontend_ms") * share),
		                 (Nanos)(signed_time(row, "backend_ms") * share),
		                 (Nanos)(signed_time(row, "tail_ms") * share)});
	}
}

/* With more jobs than there were, the machine is taken to have the cores for them. */
static void
set_jobs(Future *future, const Row *row)
{
	Column column = header_need(row->header, STR("jobs"));
	int64_t jobs = row_count(row, column);
	if (jobs < 1 || jobs > MAX_JOBS)
		row_refuse(row, column, "is not a number of jobs");
	future->setup = (Setup){.jobs = (uint32_t)jobs};
}

static void
apply(Future *future, const Graph *parts, const Row *row, Effect effect)
{
	Build *build = &future->build;
	Id unit = effect == EFFECT_JOBS ? NO_ID : unit_in(future, row, "unit");
	if (effect == EFFECT_SET) {
		unit_replace(build, unit, row);
	} else if (effect == EFFECT_TRIM) {
		trim_parts(future, row, graph_targets(parts, unit), unit);
	} else if (effect == EFFECT_CUT) {
		build_unlink(build, unit, unit_in(future, row, "dep"));
	} else if (effect == EFFECT_LINK) {
		build_link(build, unit, unit_in(future, row, "dep"));
	} else if (effect == EFFECT_DROP) {
		unit_scale(build, unit, 0);
		build->units.items[unit].deps.count = 0;
	} else {
		set_jobs(future, row);
	}
}

static void
add_new_units(Future *future, RowList rows)
{
	for (Id id = 0; id < future->build.units.count; id++)
		VEC_PUSH(future->origins, id);
	for (size_t i = 0; i < rows.count; i++) {
		const Row *row = rows.items[i];
		if (effect_of(row) != EFFECT_SET ||
		    build_add(&future->build, row_name(row, header_need(row->header, STR("unit"))),
		              UNIT_LIB) == NO_ID)
			continue;
		Id origin = unit_in(future, row, text_in(row, "origin").len ? "origin" : "unit");
		VEC_PUSH(future->origins, origin);
	}
}

Future
future_with(const Recording *recording, RowList rows)
{
	Future future = {build_copy(&recording->build), recording->setup, {0}};
	add_new_units(&future, rows);
	Graph parts = graph_group(future.origins.items, future.origins.count, future.origins.count);
	for (Effect effect = EFFECT_SET; effect < EFFECT_EDIT; effect++)
		for (size_t i = 0; i < rows.count; i++)
			if (effect_of(rows.items[i]) == effect)
				apply(&future, &parts, rows.items[i], effect);
	graph_free(&parts);
	return future;
}

void
future_free(Future *future)
{
	build_free(&future->build);
	free(future->origins.items);
}
