#include "analyse/split/study.h"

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

Study
study_begin(Recording *recording)
{
	const Codebase *codebase = with_instances_charged(codebase_with_graph(recording));
	Study study = {forecaster_new(codebase), plan_new(codebase), .wants_blockers = true};
	study.forecast = forecast(&study.forecaster, &study.plan);
	return study;
}

void
study_adopt(Study *study, Plan plan, Forecast forecast)
{
	plan_free(&study->plan);
	build_free(&study->forecast.build);
	study->plan = plan;
	study->forecast = forecast;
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
most_to_save(const Study *study, Id unit)
{
	Build build = build_copy(&study->forecast.build);
	for (Id id = 0; id < study->plan.codebase->build.units.count; id++) {
		if (study->plan.codebase->crates[id].original == unit) {
			unit_scale(&build, id, 0);
			build.units.items[id].deps.count = 0;
		}
	}
	Nanos wall = simulate_once(&build, &study->forecaster.setup);
	build_free(&build);
	return study->forecast.wall - wall;
}

/* The wall time of the best plan for ATOMS, which lack the REMOVED references, if it beats WALL. */
static Nanos
wall_without(const Study *study, const Atoms *atoms, const Setting *setting, EdgeList removed,
             Nanos wall)
{
	Plan plan = study->plan;
	plan.removed = removed;
	Outcome outcome;
	search_split(&study->forecaster, &plan, atoms, setting, study->forecast.wall, &outcome);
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
add_blockers(Study *study, Id unit, const Setting *setting, Nanos wall, bool is_blamed)
{
	EdgeList removed = {0};
	Atoms atoms = atoms_find(study->plan.codebase, unit, removed);
	Nanos largest = atoms.atoms[atoms.largest].time, best = wall;
	size_t useful = study->blockers.count;
	for (int step = 1; step <= MOST_STEPS; step++) {
		size_t known = removed.count;
		cut_further(&atoms, &removed);
		if (removed.count == known)
			break;
		Nanos before = best;
		best = wall_without(study, &atoms, setting, removed, best);
		for (; known < removed.count; known++)
			VEC_PUSH(study->blockers,
			         (Blocker){removed.items[known], OBSTACLE_CYCLE, step,
			                   largest - atoms.atoms[atoms.largest].time, wall - best});
		if ((double)(before - best) > setting->effort.module)
			useful = study->blockers.count;
	}
	if (!is_blamed || (double)(wall - best) > setting->effort.module)
		study->blockers.count = useful;
	free(removed.items);
	atoms_free(&atoms);
}

static Finding
search_unit(Study *study, Id unit)
{
	Setting setting = setting_of(&study->forecaster, &study->plan, &study->forecast, unit);
	Atoms atoms = atoms_find(study->plan.codebase, unit, (EdgeList){0});
	Nanos before = study->forecast.wall;
	Outcome best;
	bool pays = search_split(&study->forecaster, &study->plan, &atoms, &setting, before, &best);
	Finding finding = pays ? (Finding){.verdict = VERDICT_SPLIT, .reason = ""}
	                       : explain_futility(&study->forecast, &atoms, &setting);
	if (study->wants_blockers && finding.verdict != VERDICT_BUSY &&
	    atoms.atoms[atoms.largest].time > atoms.time / LARGE_CYCLE)
		add_blockers(study, unit, &setting, best.forecast.wall, finding.verdict == VERDICT_CYCLE);
	if (pays) {
		study_adopt(study, best.plan, best.forecast);
		add_moves(&study->moves, &study->plan, &atoms);
	}
	atoms_free(&atoms);
	setting_free(&setting);
	return finding;
}

static Finding
study_unit(Study *study, Id unit, bool is_named)
{
	double least = effort_of(study->plan.codebase, &study->forecast, unit).crate;
	if (!is_named && !study->plan.codebase->recording->facts[unit].is_member)
		return plain_finding(VERDICT_FOREIGN);
	if (!has_sound_graph(study->plan.codebase, unit))
		return plain_finding(VERDICT_NO_GRAPH);
	if (study->forecaster.setup.jobs == 1 || study->forecaster.setup.cores == 1)
		return plain_finding(VERDICT_ONE_CORE);
	if ((double)study->forecast.build.units.items[unit].cost <= 2 * least)
		return plain_finding(VERDICT_SMALL);
	if ((double)most_to_save(study, unit) <= least)
		return plain_finding(VERDICT_OFF_PATH);
	return search_unit(study, unit);
}

void
study_search(Study *study, Str package)
{
	const Codebase *codebase = study->plan.codebase;
	VEC(Ranked) units = {0};
	for (Id unit = 0; unit < codebase->build.units.count; unit++) {

		if (is_candidate(codebase, unit) &&
		    (!package.len || str_equal(package, codebase->recording->facts[unit].package)))
			VEC_PUSH(units, (Ranked){codebase->build.units.items[unit].cost,
			                         build_name(&codebase->build, unit), unit});
	}
	rank(units.items, units.count);
	for (size_t i = 0; i < units.count; i++) {
		Nanos before = study->forecast.wall;
		Finding finding = study_unit(study, units.items[i].id, package.len > 0);
		VEC_PUSH(study->findings, (Finding){units.items[i].id, finding.verdict, finding.reason,
		                                    before, study->forecast.wall});
	}
	free(units.items);
}
