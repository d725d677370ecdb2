#include "analyse/diff/builds.h"

#include <math.h>

#include "analyse/diff/inputs.h"
#include "analyse/diff/origins.h"
#include "base/text/human.h"

static const Precision CPU_PRECISION = {0.03, 400.0 * NANOS_PER_MS};
static const Precision ELAPSED_PRECISION = {0.05, 400.0 * NANOS_PER_MS};

/* How well the speed of a machine is known, and how far cargo's ties move a build. */
static const double WORK_NOISE = 0.05;
static const Precision WALL_PRECISION = {0.025, NANOS_PER_SECOND};

/* However sure it is of the causes, a comparison never calls a build that took this much longer the
 * same. */
static const double MOST_EXPLAINED = 2;

static Estimates
compare_column(const Recordings *all, const char *column, Precision precision, double slowdown)
{
	Samples samples = samples_new(all->runs, all->units.count);
	for (size_t i = 0; i < all->sightings.count; i++) {
		const Sighting *seen = &all->sightings.items[i];
		samples_add(&samples, seen->thing, seen->run, time_in(seen->row, column));
	}
	memcpy(samples.is_unlike, all->is_unlike, all->units.count * sizeof(bool));
	Estimates found = samples_compare(&samples, precision, slowdown);
	samples_free(&samples);
	return found;
}

static bool
has_cpu_times(const Recordings *all)
{
	for (size_t run = 0, i = 0; run < all->runs.count; run++) {
		bool has_any = false;
		for (; i < all->sightings.count && all->sightings.items[i].run == run; i++)
			has_any |= time_in(all->sightings.items[i].row, "cpu_ms") != UNKNOWN;
		if (!has_any)
			return false;
	}
	return true;
}

/* Whether a symbol's change is of the size and sign of its unit's. */
static bool
accounts_for(const Estimate *symbol, const Estimate *unit)
{
	double ratio = symbol->change / unit->change;
	return judge(unit) && ratio > 0.25 && ratio < 2;
}

/*
 * CPU time does not suffer from a busy machine, so it decides. A unit that only waited longer needs
 * a second witness: another run, or the profile, which is of another compilation. A unit's change
 * is in turn the witness for a symbol that might have stalled.
 */
static void
judge_unit(Difference *unit, const Estimate *elapsed, Difference *symbols, size_t count,
           bool is_witnessed)
{
	for (size_t i = 0; i < count; i++)
		is_witnessed |= is_sure(symbols[i].verdict) && accounts_for(&symbols[i].estimate, elapsed);
	if (!unit->verdict && judge(elapsed)) {
		unit->estimate = *elapsed;
		unit->verdict = is_witnessed ? judge(elapsed) : VERDICT_UNSURE;
		unit->note = unit->note.len ? unit->note : STR("elapsed time");
	}
	for (size_t i = 0; i < count && is_sure(unit->verdict); i++) {
		const Estimate *symbol = &symbols[i].estimate;
		if (symbols[i].verdict == VERDICT_UNSURE &&
		    (accounts_for(symbol, elapsed) || accounts_for(symbol, &unit->estimate)))
			symbols[i].verdict = judge(symbol);
	}
}

/* The part of a unit's change that is beyond doubt. */
static double
sure_change_of(const Difference *unit, const Difference *symbols, size_t count)
{
	if (is_sure(unit->verdict))
		return unit->estimate.change;
	double change = 0;
	for (size_t i = 0; i < count; i++)
		if (is_sure(symbols[i].verdict) && judge(&symbols[i].estimate))
			change += symbols[i].estimate.change;
	return change;
}

/* Whatever decided, a unit is shown with its cost_ms, as every other command shows it. */
static void
show_elapsed(Difference *unit, const Estimate *elapsed, const Thing *thing)
{
	if (is_sure(unit->verdict) && judge_thing(elapsed, thing) != unit->verdict) {
		unit->note = str_from(format_text("processor time %s to %s",
		                                  duration_text((Nanos)unit->estimate.times[OLD]),
		                                  duration_text((Nanos)unit->estimate.times[NEW])));
		memcpy(unit->estimate.times, elapsed->times, sizeof elapsed->times);
	} else {
		unit->estimate = *elapsed;
	}
}

/* Returns the sure change in unit ID. Its WORK is CPU time, where that was recorded. */
static double
add_unit(Comparison *comparison, const Recordings *all, Id id, const Estimate *work,
         const Estimate *elapsed)
{
	const Thing *thing = &all->units.items[id];
	Difference unit = {LEVEL_UNIT, judge_thing(work, thing), *work,
	                   text_in(latest_row(thing), "unit"), .note = settings_note(thing)};
	size_t first = comparison->differences.count;
	compare_symbols(comparison, &all->rows[id], all->runs, unit.unit, elapsed->noise);
	size_t count = comparison->differences.count - first;
	Difference *symbols = count ? &comparison->differences.items[first] : NULL;
	bool is_script = str_equal_nocase(text_in(latest_row(thing), "kind"), STR("run"));
	judge_unit(&unit, elapsed, symbols, count, is_script || is_repeated(elapsed, all->runs));
	double change = sure_change_of(&unit, symbols, count);
	show_elapsed(&unit, elapsed, thing);
	VEC_PUSH(comparison->differences, unit);
	return change;
}

/* Units that only waited longer may have delayed the end by as much, which is DOUBT. So may a
 * pause. */
static void
add_wall(Comparison *comparison, const Recordings *all, Str note, double slowdown, double doubt)
{
	Samples samples = samples_new(all->runs, 1);
	for (Id run = 0; run < all->runs.count; run++)
		samples_add(&samples, 0, run, time_in(all->builds[run], "wall_ms"));
	Estimate wall = *samples_compare(&samples, WALL_PRECISION, slowdown).items;
	wall.noise += doubt;
	for (Id run = 0; run < all->runs.count; run++)
		wall.noise += fmax((double)time_in(all->builds[run], "paused_ms"), 0);
	VEC_PUSH(comparison->differences, (Difference){LEVEL_WALL, judge(&wall), wall, .note = note});
	samples_free(&samples);
	if (judge(&wall) != VERDICT_SLOWER &&
	    wall.times[NEW] > MOST_EXPLAINED * wall.times[OLD] + WALL_PRECISION.grain / 10)
		comparison->doubt = "the build took over twice as long, and that may be a stall or a "
		                    "change; record it again";
}

/* With too few units for their scatter to show, the symbols of one that has not changed do. */
static double
slowdown_of_symbols(const Recordings *all)
{
	double slowdown = 0;
	for (size_t i = 0; all->units.count < MIN_CROWD && i < all->units.count && slowdown <= 0; i++)
		slowdown = all->is_unlike[i] ? 0 : symbols_slowdown(&all->rows[i], all->runs);
	return slowdown;
}

Comparison
compare_builds(const Recordings *all, double slowdown)
{
	/* Another compiler or command may slow everything down, just as another machine would. */
	Thing build = {{all->builds[0], all->builds[all->runs.old_count]}};
	Buf note = {0};
	note_change(&note, &build, "rustc");
	note_change(&note, &build, "profile");
	note_change(&note, &build, "opt_level");
	slowdown = note.len ? 1 : slowdown > 0 ? slowdown : slowdown_of_symbols(all);
	bool has_other_jobs = note_change(&note, &build, "jobs");
	note_change(&note, &build, "command");

	Estimates elapsed = compare_column(all, "cost_ms", ELAPSED_PRECISION, slowdown);
	Estimates work =
	    has_cpu_times(all) ? compare_column(all, "cpu_ms", CPU_PRECISION, slowdown) : elapsed;
	Comparison comparison = {.slowdown = work.slowdown};
	Estimate total = {0};
	double sure_change = 0;
	double doubt = 0;
	for (Id id = 0; id < all->units.count; id++) {
		estimate_add(&total, &work.items[id]);
		sure_change += add_unit(&comparison, all, id, &work.items[id], &elapsed.items[id]);
		if (!is_sure(VEC_LAST(comparison.differences).verdict))
			doubt += elapsed.items[id].change;
	}
	total.noise = hypot(total.noise, WORK_NOISE * total.times[OLD]);
	add_total_work(&comparison, total, sure_change);
	add_wall(&comparison, all, buf_str(&note), has_other_jobs ? work.slowdown : elapsed.slowdown,
	         fabs(doubt));
	group_by_dependency(&comparison, all);
	check_slowdown(&comparison, work.slowdown);
	check_slowdown(&comparison, has_other_jobs ? 1 : elapsed.slowdown);
	return comparison;
}
