#include "analyse/walls.h"

#include <math.h>

#include "predict/schedule/units.h"
#include "predict/schedule/whatif.h"

enum { TIE_ORDERS_TRIED = 100 };

typedef struct {
	const Recording *recording;
	Paths models;
	Nanos measured; /* what errors count from */
	TableWriter *out;
} WallTable;

/* The units' times leave out what the profiler cost, so the wall time to match loses as large a
 * share. */
static Nanos
unprofiled_wall(const Recording *recording)
{
	Nanos total = 0, cost = 0;
	for (size_t i = 0; i < recording->units.rows.count; i++) {
		const Row *row = &recording->units.rows.items[i];
		cost += row_summand(row, column_of(row, "cost_ms"), &total);
		row_summand(row, column_of(row, "profiler_ms"), &total);
	}
	Nanos wall = recording->summary ? time_in(recording->summary, "wall_ms") : UNKNOWN;
	return cost && wall != UNKNOWN ? (Nanos)((double)wall * (double)cost / (double)total) : wall;
}

/* A schedule without slots gives only its wall time. */
static void
put_wall(const WallTable *table, const char *model, uint32_t jobs, const Schedule *schedule,
         double error, TieSpread spread)
{
	Usage usage = schedule_usage(schedule);
	put_text(table->out, str_from(model));
	put_text(table->out, str_from(format_text("-j%u", jobs)));
	put_time(table->out, schedule->wall);
	put_real(table->out, error);
	put_real(table->out, schedule->count ? usage.parallelism : NAN);
	put_count(table->out, schedule->count ? (int64_t)usage.peak : UNKNOWN);
	put_time(table->out, spread.slowest ? spread.fastest : UNKNOWN);
	put_time(table->out, spread.slowest ? spread.slowest : UNKNOWN);
	end_row(table->out);
}

static void
put_simulated_wall(const WallTable *table, const char *model, const Build *build, Setup setup)
{
	Simulator *simulator = simulator_new(build);
	TieSpread spread = strcmp(model, "replay") == 0
	                       ? tie_spread(simulator, &setup, TIE_ORDERS_TRIED)
	                       : (TieSpread){0};
	const Schedule *schedule = simulate(simulator, &setup);
	bool was_measured = setup.jobs == table->recording->setup.jobs && table->measured > 0;
	put_wall(table, model, setup.jobs, schedule,
	         was_measured ? (double)schedule->wall / (double)table->measured - 1 : NAN, spread);
	simulator_free(simulator);
}

static void
put_walls_at(const WallTable *table, Setup setup)
{
	const Recording *recording = table->recording;
	put_simulated_wall(table, "replay", &recording->build, setup);
	put_simulated_wall(table, "replay, no threads", &recording->build,
	                   (Setup){setup.jobs, setup.cores, .whole_units = true});
	for (size_t i = 0; i < table->models.count; i++) {
		Table priced = table_load(one_path(table->models.items[i]), UNIT_COLUMNS ",model");
		Build build = units_read(&priced);
		for (Id id = 0; id < MIN(build.units.count, recording->build.units.count); id++)
			unit_scale(&build, id, recording->facts[id].pace);
		if (priced.rows.count)
			put_simulated_wall(table, text_in(priced.rows.items, "model").ptr, &build, setup);
		build_free(&build);
	}
}

void
put_walls(const Recording *recording, uint32_t other_jobs, Paths models, TableWriter *out)
{
	WallTable table = {recording, models, unprofiled_wall(recording), out};
	uint32_t jobs = recording->setup.jobs;
	Build build = units_read(&recording->units);
	units_need_starts(&build, &recording->units);
	Schedule observed = schedule_observed(&build);
	put_header(out, "model,subject,wall_ms,error_share,parallelism,peak,fastest_ms,slowest_ms");
	put_wall(&table, "measured", jobs, &observed, NAN, (TieSpread){0});
	put_wall(&table, "less the profiler", jobs, &(Schedule){.wall = table.measured}, NAN,
	         (TieSpread){0});
	put_walls_at(&table, recording->setup);
	if (!other_jobs || other_jobs == jobs)
		return;
	put_walls_at(&table, (Setup){.jobs = other_jobs});
	if (!recording->cores || recording->cores >= other_jobs)
		return;
	units_take_out_waits(&build, &recording->units);
	put_simulated_wall(&table, format_text("replay, on %u cores", recording->cores), &build,
	                   (Setup){other_jobs, .cores = recording->cores});
}
