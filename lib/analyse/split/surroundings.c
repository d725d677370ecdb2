#include "analyse/split/surroundings.h"

#include <stdlib.h>

#include "load/upstream.h"

/* In a crate with more symbols, a person's work counts against their average time. */
enum { USUAL_SYMBOLS = 5000 };

/*
 * Judgements of what a person's work must save, as shares of the unit's time. A new crate must
 * also save a share of the whole build.
 */
static const Effort EFFORT = {.crate = 0.02, .module = 0.002, .item = 0.001, .crossing = 0.00005};
static const double CRATE_OF_BUILD = 0.01;

Effort
effort_of(const Codebase *codebase, const Forecast *now, Id unit)
{
	double cost = (double)now->build.units.items[unit].cost;
	double scale = cost * USUAL_SYMBOLS / MAX(codebase->crates[unit].symbols.count, USUAL_SYMBOLS);
	return (Effort){MAX(CRATE_OF_BUILD * (double)now->wall, EFFORT.crate * cost),
	                EFFORT.module * scale, EFFORT.item * scale, EFFORT.crossing * scale};
}

/* How long other units hold a core between START and END. */
static double
others_work(const Schedule *schedule, Id unit, Nanos start, Nanos end)
{
	double work = 0;
	for (Id id = 0; id < schedule->count; id++)
		if (id != unit)
			work += (double)MAX(
			    MIN(schedule->slots[id].finish, end) - MAX(schedule->slots[id].start, start), 0);
	return work;
}

static Nanos
available_at(const Build *build, const Schedule *schedule, Id dep, bool is_pipelined)
{
	bool takes_rmeta = is_pipelined && build->units.items[dep].kind == UNIT_LIB;
	return takes_rmeta ? schedule->slots[dep].rmeta : schedule->slots[dep].finish;
}

/* Nothing starts sooner than the cores that stood idle before the unit allow. */
static void
find_earliest(Surroundings *around, const Plan *plan, const Build *build, const Schedule *schedule,
              Id unit, uint32_t jobs)
{
	const Codebase *codebase = plan->codebase;
	Range own = codebase->crates[unit].symbols;
	Id *gateways = find_gateways(build, unit, NULL);
	bool *is_used = xcalloc(build->units.count, sizeof *is_used);
	for (Id i = 0; i < own.count; i++) {
		Ids needs = graph_targets(&codebase->needs, own.first + i);
		for (size_t k = 0; k < needs.count; k++) {
			Id dep =
			    range_has(own, needs.items[k]) ? NO_ID : gateways[plan->part_of[needs.items[k]]];
			if (dep == NO_ID)
				continue;
			is_used[dep] |= dep == plan->part_of[needs.items[k]];
			around->earliest[i] =
			    MAX(around->earliest[i], available_at(build, schedule, dep, around->is_pipelined));
		}
	}
	Nanos start = schedule->slots[unit].start;
	double idle = (double)start * jobs - others_work(schedule, unit, 0, start);
	Nanos floor = (Nanos)MAX((double)start - idle, 0);
	IdList deps = build->units.items[unit].deps;
	for (size_t i = 0; i < deps.count; i++)
		if (!is_used[deps.items[i]])
			floor = MAX(floor, available_at(build, schedule, deps.items[i], around->is_pipelined));
	for (Id i = 0; i < own.count; i++)
		around->earliest[i] = MAX(around->earliest[i], floor);
	free(is_used);
	free(gateways);
}

/* PATHS has, by unit, the longest path from its start to the end of the build. */
static void
find_following(Surroundings *around, const Plan *plan, const Build *build, const Nanos *paths,
               Id unit)
{
	const Codebase *codebase = plan->codebase;
	Range own = codebase->crates[unit].symbols;
	bool *is_seen = xcalloc(build->units.count, sizeof *is_seen);
	for (Id i = 0; i < own.count; i++) {
		Ids users = graph_targets(&codebase->users, own.first + i);
		for (size_t k = 0; k < users.count; k++) {
			if (range_has(own, users.items[k]))
				continue;
			Id user = plan->part_of[users.items[k]];
			is_seen[user] = true;
			around->following[i] = MAX(around->following[i], paths[user]);
		}
	}
	Graph deps = build_graph(build);
	Graph dependents = graph_reverse(&deps);
	Ids direct = graph_targets(&dependents, unit);
	Nanos unseen = 0;
	for (size_t i = 0; i < direct.count; i++)
		unseen = MAX(unseen, is_seen[direct.items[i]] ? 0 : paths[direct.items[i]]);
	for (Id i = 0; i < own.count; i++)
		around->following[i] = MAX(around->following[i], unseen);

	bool *is_downstream = xcalloc(build->units.count, sizeof *is_downstream);
	is_downstream[unit] = true;
	graph_reach(&dependents, is_downstream);
	for (Id id = 0; id < build->units.count; id++)
		if (is_downstream[id] && id != unit && needs_upstream(build->units.items[id].kind))
			around->last_path = MAX(around->last_path, paths[id]);
	free(is_downstream);
	graph_free(&dependents);
	graph_free(&deps);
	free(is_seen);
}

Surroundings
surroundings_of(const Forecaster *forecaster, const Plan *plan, const Forecast *now, Id unit)
{
	const Build *build = &now->build;
	const Model *model = &forecaster->model;
	size_t count = plan->codebase->crates[unit].symbols.count;
	Surroundings around = {.earliest = xcalloc(count, sizeof(Nanos)),
	                       .following = xcalloc(count, sizeof(Nanos)),
	                       .overhead = model->fixed + model->loading * forecaster->upstream[unit] +
	                                   model->tails[false].fixed,
	                       .lowering_share = model->lowering_share,
	                       .is_pipelined = build->units.items[unit].kind != UNIT_CHECK,
	                       .effort = effort_of(plan->codebase, now, unit)};
	Simulator *simulator = simulator_new(build);
	Schedule *schedule = simulate(simulator, &forecaster->setup);
	Slot slot = schedule->slots[unit];
	around.span = slot.finish - slot.start;
	uint32_t cores = forecaster->setup.cores ? forecaster->setup.cores : forecaster->setup.jobs;
	around.free_cores =
	    cores - others_work(schedule, unit, slot.start, slot.finish) / (double)MAX(around.span, 1);
	find_earliest(&around, plan, build, schedule, unit, cores);

	schedule = simulate(simulator, &(Setup){0});
	schedule_find_slack(schedule, build, false);
	Nanos *paths = schedule_path_lengths(schedule);
	find_following(&around, plan, build, paths, unit);
	free(paths);
	simulator_free(simulator);
	return around;
}

void
surroundings_free(Surroundings *around)
{
	free(around->earliest);
	free(around->following);
}
