#include "analyse/split/planner.h"

#include <stdlib.h>

#include "analyse/split/cut.h"
#include "analyse/split/instances.h"
#include "analyse/split/search.h"
#include "analyse/split/verdict.h"
#include "base/rank.h"

enum {
	MOST_BLOCKERS = 12, /* for one unit */
	LARGE_CYCLE = 4,    /* it has this fraction of the unit's time, or more */
	STEP = 16,          /* blockers are priced whenever they free this fraction more */
	MOST_STEPS = 4,
};

Planner
planner_begin(Recording *recording)
{
	const Codebase *codebase = with_instances_charged(codebase_with_graph(recording));
	Planner planner = {forecaster_new(codebase), plan_new(codebase), .wants_blockers = true};
	planner.forecast = forecast(&planner.forecaster, &planner.plan);
	return planner;
}

void
planner_adopt(Planner *planner, Plan plan, Forecast forecast)
{
	plan_free(&planner->plan);
	build_free(&planner->forecast.build);
	planner->plan = plan;
	planner->forecast = forecast;
}

bool
is_candidate(const Codebase *codebase, Id unit)
{
	UnitKind kind = codebase->build.units.items[unit].kind;
	return codebase->crates[unit].code.listed && codebase->crates[unit].original == unit &&
	       (!needs_upstream(kind) || kind == UNIT_BIN || kind == UNIT_DYLIB);
}

/* No split saves more than if UNIT and its copies took no time and waited for nothing. */
static Nanos
most_to_save(const Planner *planner, Id unit)
{
	Build build = build_copy(&planner->forecast.build);
	for (Id id = 0; id < planner->plan.codebase->build.units.count; id++) {
		if (planner->plan.codebase->crates[id].original == unit) {
			unit_scale(&build, id, 0);
			build.units.items[id].deps.count = 0;
		}
	}
	Nanos wall = simulate_once(&build, &planner->forecaster.setup);
	build_free(&build);
	return planner->forecast.wall - wall;
}

/* The wall time of the best plan for ATOMS, which lack the REMOVED references, if it beats WALL. */
static Nanos
wall_without(const Planner *planner, const Atoms *atoms, const Surroundings *around,
             EdgeList removed, Nanos wall)
{
	Plan plan = planner->plan;
	plan.removed = removed;
	Outcome outcome;
	search_split(&planner->forecaster, &plan, atoms, around, planner->forecast.wall, &outcome);
	wall = MIN(wall, outcome.forecast.wall);
	outcome_free(&outcome);
	return wall;
}

/* Cuts the largest cycle of ATOMS again and again, until a step's worth has left it. */
static void
cut_further(Atoms *atoms, EdgeList *removed)
{
	Nanos goal = atoms->atoms[atoms->largest].time - atoms->time / STEP;
	while (atoms->atoms[atoms->largest].time > MAX(goal, atoms->time / STEP) &&
	       removed->count < MOST_BLOCKERS) {
		EdgeList cut = cut_cycle(atoms, MOST_BLOCKERS - removed->count);
		if (!cut.count)
			return;
		for (size_t i = 0; i < cut.count; i++)
			VEC_PUSH(*removed, cut.items[i]);
		free(cut.items);
		atoms_free(atoms);
		*atoms = atoms_find(atoms->codebase, atoms->unit, *removed);
	}
}

/*
 * WALL is what the best plan gives as things are. The last steps are left out if they save nothing,
 * unless none does and the cycle IS_BLAMED: they then show that cutting it would not help.
 */
static void
add_blockers(Planner *planner, Id unit, const Surroundings *around, Nanos wall, bool is_blamed)
{
	EdgeList removed = {0};
	Atoms atoms = atoms_find(planner->plan.codebase, unit, removed);
	Nanos largest = atoms.atoms[atoms.largest].time, best = wall;
	size_t useful = planner->blockers.count;
	for (int step = 1; step <= MOST_STEPS; step++) {
		size_t known = removed.count;
		cut_further(&atoms, &removed);
		if (removed.count == known)
			break;
		Nanos before = best;
		best = wall_without(planner, &atoms, around, removed, best);
		for (; known < removed.count; known++)
			VEC_PUSH(planner->blockers,
			         (Blocker){removed.items[known], OBSTACLE_CYCLE, step,
			                   largest - atoms.atoms[atoms.largest].time, wall - best});
		if ((double)(before - best) > around->effort.module)
			useful = planner->blockers.count;
	}
	if (!is_blamed || (double)(wall - best) > around->effort.module)
		planner->blockers.count = useful;
	free(removed.items);
	atoms_free(&atoms);
}

static Finding
search_unit(Planner *planner, Id unit)
{
	Surroundings around =
	    surroundings_of(&planner->forecaster, &planner->plan, &planner->forecast, unit);
	Atoms atoms = atoms_find(planner->plan.codebase, unit, (EdgeList){0});
	Nanos before = planner->forecast.wall;
	Outcome best;
	bool pays = search_split(&planner->forecaster, &planner->plan, &atoms, &around, before, &best);
	Finding finding = pays ? (Finding){.verdict = VERDICT_SPLIT, .reason = ""}
	                       : explain_futility(&planner->forecast, &atoms, &around);
	if (planner->wants_blockers && finding.verdict != VERDICT_BUSY &&
	    atoms.atoms[atoms.largest].time > atoms.time / LARGE_CYCLE)
		add_blockers(planner, unit, &around, best.forecast.wall, finding.verdict == VERDICT_CYCLE);
	if (pays) {
		planner_adopt(planner, best.plan, best.forecast);
		add_moves(&planner->moves, &planner->plan, &atoms);
	}
	atoms_free(&atoms);
	surroundings_free(&around);
	return finding;
}

static Finding
planner_unit(Planner *planner, Id unit, bool is_named)
{
	double least = effort_of(planner->plan.codebase, &planner->forecast, unit).crate;
	if (!is_named && !planner->plan.codebase->recording->facts[unit].is_member)
		return plain_finding(VERDICT_FOREIGN);
	if (!has_sound_graph(planner->plan.codebase, unit))
		return plain_finding(VERDICT_NO_GRAPH);
	if (planner->forecaster.setup.jobs == 1 || planner->forecaster.setup.cores == 1)
		return plain_finding(VERDICT_ONE_CORE);
	if ((double)planner->forecast.build.units.items[unit].cost <= 2 * least)
		return plain_finding(VERDICT_SMALL);
	if ((double)most_to_save(planner, unit) <= least)
		return plain_finding(VERDICT_OFF_PATH);
	return search_unit(planner, unit);
}

void
planner_search(Planner *planner, Str package)
{
	const Codebase *codebase = planner->plan.codebase;
	VEC(Ranked) units = {0};
	for (Id unit = 0; unit < codebase->build.units.count; unit++) {

		if (is_candidate(codebase, unit) &&
		    (!package.len || str_equal(package, codebase->recording->facts[unit].package)))
			VEC_PUSH(units, (Ranked){codebase->build.units.items[unit].cost,
			                         build_name(&codebase->build, unit), unit});
	}
	rank(units.items, units.count);
	for (size_t i = 0; i < units.count; i++) {
		Nanos before = planner->forecast.wall;
		Finding finding = planner_unit(planner, units.items[i].id, package.len > 0);
		VEC_PUSH(planner->findings, (Finding){units.items[i].id, finding.verdict, finding.reason,
		                                      before, planner->forecast.wall});
	}
	free(units.items);
}
