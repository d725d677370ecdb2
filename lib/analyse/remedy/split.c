/* The planner's split, as one proposal: its crates were chosen to go together. */
#include <stdlib.h>

#include "analyse/remedy/finder.h"
#include "analyse/split/planner.h"
#include "base/rank.h"
#include "base/text/human.h"

enum { LISTED_MOVES = 4 };

static void
add_moves_of(Buf *out, const Planner *planner)
{
	VEC(Ranked) moves = {0};
	for (Id id = 0; id < planner->moves.count; id++) {
		const Move *move = &planner->moves.items[id];
		if (move->part >= planner->plan.codebase->build.units.count)
			VEC_PUSH(moves, (Ranked){move->time, move_path(planner->plan.codebase, move), id});
	}
	rank(moves.items, moves.count);
	for (size_t i = 0; i < MIN(moves.count, LISTED_MOVES); i++)
		buf_printf(out, "%s%.*s (%s)", i ? ", " : " Move out ", STR_ARG(moves.items[i].name),
		           duration_text(moves.items[i].value));
	if (moves.count > LISTED_MOVES)
		buf_printf(out, " and %zu more", moves.count - LISTED_MOVES);
	buf_add(out, moves.count ? STR(".") : STR(""));
	free(moves.items);
}

static size_t
count_parts(const Plan *plan, Id unit)
{
	size_t count = 0;
	for (size_t i = 0; i < plan->parts.count; i++)
		count += plan->parts.items[i].origin == unit;
	return count;
}

static void
describe_split(Remedy *remedy, const Finder *finder, const Planner *planner)
{
	const Recording *recording = finder->recording;
	for (size_t i = 0; i < planner->findings.count; i++) {
		Id id = planner->findings.items[i].unit;
		const Unit *unit = &recording->build.units.items[id];
		if (planner->findings.items[i].verdict != VERDICT_SPLIT)
			continue;
		buf_printf(&remedy->advice, "%s%.*s into %zu crates",
		           remedy->advice.len ? ", and " : "Split ", STR_ARG(recording->facts[id].package),
		           count_parts(&planner->plan, id));
		if (remedy->unit != NO_ID)
			continue;
		remedy->unit = id;
		buf_printf(&remedy->evidence, "%s takes %s, and its frontend, on one core, %s of that.",
		           build_name(&recording->build, id).ptr, duration_text(unit->cost),
		           duration_text(unit_frontend(unit)));
	}
	add_moves_of(&remedy->evidence, planner);
	buf_printf(&remedy->command, "cratetime split -j %u", recording->setup.jobs);
	add_table_path(&remedy->command, finder, "");
}

/* The units that are not split keep their times, and may wait for other parts than before. */
static void
add_new_edges(Remedy *remedy, const Planner *planner)
{
	const Build *before = &planner->plan.codebase->build;
	for (Id id = 0; id < before->units.count; id++) {
		IdList old = before->units.items[id].deps;
		IdList new = planner->forecast.build.units.items[id].deps;
		for (size_t i = 0; i < old.count && !planner->plan.is_split[id]; i++)
			if (!has_id(new, old.items[i]))
				VEC_PUSH(remedy->cuts, (Edge){id, old.items[i]});
		for (size_t i = 0; i < new.count && !planner->plan.is_split[id]; i++)
			if (!has_id(old, new.items[i]))
				VEC_PUSH(remedy->links, (Edge){id, new.items[i]});
	}
}

/* It keeps the planner's own figure, so that the two commands agree. */
void
find_splits(Finder *finder)
{
	if (finder->recording->setup.jobs == UNLIMITED || !has_dear_unit(finder) ||
	    !codebase_of(finder->recording)->has_graph)
		return;
	Planner planner = planner_begin(finder->recording);
	planner.wants_blockers = false;
	planner_search(&planner, STR(""));
	const Plan *plan = &planner.plan;
	if (plan->parts.count == finder->recording->build.units.count)
		return;
	Remedy remedy = {"split", NO_ID, .saves = finder->wall - planner.forecast.wall,
	                 .build = &planner.forecast.build};
	describe_split(&remedy, finder, &planner);
	add_new_edges(&remedy, &planner);
	put_remedy(finder, &remedy);
	for (Id id = 0; id < plan->parts.count; id++)
		if (plan->is_split[plan->parts.items[id].origin])
			put_new_unit(finder, &remedy, id, plan->parts.items[id].origin);
}
