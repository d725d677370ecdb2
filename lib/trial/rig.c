#include "trial/rig.h"

#include <math.h>
#include <stdlib.h>

#include "predict/schedule/whatif.h"
#include "record/process.h"
#include "trial/timing.h"

/* A small change can make cargo's last units fit better or worse by luck. This evens that out. */
enum { SCHEDULES = 20 };

/* The frontends that gauge a build must be so much of its work. */
enum { LEAST_GAUGE_PERCENT = 15 };

/* What is left of PAIR_NOISE once the machine's drift is gauged. */
static const double GAUGED_NOISE = 0.02;

static void
take_times(Unit *unit, const Unit *from)
{
	Unit timed = *from;
	timed.kind = unit->kind;
	timed.deps = unit->deps;
	timed.observed_start = UNKNOWN;
	*unit = timed;
}

/* How much faster the machine was for GAUGE than for TIMINGS; 0 if they have too little in common.
 */
static double
speed_ratio(const Variant *variant, const Unit **timings, const Variant *gauge)
{
	Nanos then = 0;
	Nanos now = 0;
	Nanos work = 0;
	for (Id id = 0; gauge && id < variant->plan.units.count; id++) {
		Id like = timings[id] ? variant_find(gauge, variant, id, SAME_CODE) : NO_ID;
		work += timings[id] ? timings[id]->cost : 0;
		if (like == NO_ID || timings[id]->frontend == UNKNOWN ||
		    gauge->build.units.items[like].frontend == UNKNOWN)
			continue;
		then += gauge->build.units.items[like].frontend;
		now += timings[id]->frontend;
	}
	return now && now >= work / 100 * LEAST_GAUGE_PERCENT ? (double)then / (double)now : 0;
}

static void
keep_samples(Rig *rig, const Variant *variant, const Unit **timings, const Variant *gauge)
{
	double ratio = speed_ratio(variant, timings, gauge);
	Build *store = &rig->store;
	size_t known = store->units.count;
	for (Id id = 0; id < variant->plan.units.count; id++) {
		if (!timings[id])
			continue;
		VEC_PUSH(store->units, *timings[id]);
		unit_scale(store, (Id)store->units.count - 1, ratio > 0 ? ratio : 1);
		for (Likeness likeness = SAME_SETTINGS; likeness < LIKENESS_COUNT; likeness++) {
			Id key = intern_in(&rig->keys, likeness, KEY_OF(variant->keys[likeness][id]));
			VEC_RESERVE(rig->samples, key + 1);
			rig->samples.items[key] = VEC_LAST(store->units);
		}
	}
	rig->was_gauged = store->units.count > known ? ratio > 0 : rig->was_gauged;
}

static const Unit *
sample_of(const Rig *rig, const Variant *variant, Id unit, Likeness likeness)
{
	Id key = intern_find_in(&rig->keys, likeness, KEY_OF(variant->keys[likeness][unit]));
	return key == NO_ID ? NULL : &rig->samples.items[key];
}

Rig *
rig_open(Lab *lab, Setup setup)
{
	Rig *rig = xcalloc(1, sizeof *rig);
	rig->lab = lab;
	rig->setup = setup;
	rig->original = variant_plan(lab, (ChangeStack){0}, &lab->command);
	if (!rig->original)
		die("cargo does not tell which units it builds: %s", lab_failure(lab));
	const Unit **timings = read_timings(lab, rig->original);
	for (Id id = 0; id < rig->original->plan.units.count; id++)
		if (timings[id])
			take_times(&rig->original->build.units.items[id], timings[id]);
	keep_samples(rig, rig->original, timings, NULL);
	return rig;
}

static void
add_once(Words *words, const char *option, Str value)
{
	const char *word = format_text("%s=%.*s", option, STR_ARG(value));
	if (value.len && !words_have(*words, word))
		VEC_PUSH(*words, word);
}

/* Has cargo forget the packages of the units that OTHER lacks; if ONLY_UNTIMED, of those alone. */
static bool
forget(const Rig *rig, const Variant *variant, const Variant *other, Likeness kept,
       bool only_untimed)
{
	CargoCommand command = lab_sibling(rig->lab, "clean");
	for (Id id = 0; id < variant->plan.units.count; id++) {
		const CargoUnit *unit = &variant->plan.units.items[id];
		if (variant_find(other, variant, id, kept) != NO_ID ||
		    (only_untimed && sample_of(rig, variant, id, kept)))
			continue;
		add_once(&command.after, "--package", unit->package);
		add_once(&command.after, "--target", json_text(json_get(unit->planned, "platform")));
		add_once(&command.after, "--profile",
		         json_text(json_get(json_need(unit->planned, "profile"), "name")));
	}
	if (command.after.count &&
	    !lab_run(rig->lab, command_words(&command, site_options(&rig->lab->site, ""))))
		die("cargo cannot clean the private copy: %s", lab_failure(rig->lab));
	return command.after.count > 0;
}

/* The units that finished count even if the build fails: the next one will not compile them. */
static bool
build_and_keep(Rig *rig, const Variant *variant, const Variant *other, Method method)
{
	bool succeeded = lab_capture(rig->lab, &rig->lab->command);
	keep_samples(rig, variant, read_timings(rig->lab, variant), method.is_gauged ? other : NULL);
	return succeeded;
}

static bool
build_opaque(Rig *rig, const Variant *before, Variant *after)
{
	Lab *lab = rig->lab;
	if (!lab_switch(lab, before->stack) || !lab_capture(lab, &lab->command) ||
	    !lab_switch(lab, after->stack) || !lab_capture(lab, &lab->command))
		return false;
	const Unit **timings = read_timings(lab, after);
	bool *is_compiled = xcalloc(after->plan.units.count, sizeof *is_compiled);
	for (Id id = 0; id < after->plan.units.count; id++)
		is_compiled[id] = timings[id] != NULL;
	variant_mark(after, is_compiled, rig->store.units.count + 1);
	keep_samples(rig, after, timings, NULL);
	free(is_compiled);
	return true;
}

/* A check may have compiled some of its macros already, which then have no time yet. */
bool
rig_build(Rig *rig, const Variant *before, Variant *after, Method method)
{
	if (method.is_opaque
	        ? !build_opaque(rig, before, after)
	        : !lab_switch(rig->lab, after->stack) || !build_and_keep(rig, after, before, method))
		return false;
	return !forget(rig, after, before, method.kept, true) ||
	       build_and_keep(rig, after, before, method);
}

bool
rig_retime(Rig *rig, Variant *variant, const Variant *other, Method method)
{
	if (!lab_switch(rig->lab, variant->stack))
		return false;
	if (forget(rig, variant, other, method.kept, false) &&
	    !build_and_keep(rig, variant, other, method))
		return false;
	for (Id id = 0; id < variant->plan.units.count; id++) {
		const Unit *sample = sample_of(rig, variant, id, method.kept);
		if (sample && variant_find(other, variant, id, method.kept) == NO_ID)
			take_times(&variant->build.units.items[id], sample);
	}
	return true;
}

static Nanos
mean_wall(const Rig *rig, const Variant *variant, const bool *is_changed, double factor)
{
	Build build = build_copy(&variant->build);
	Simulator *simulator = simulator_new(&build);
	Setup setup = rig->setup;
	Nanos sum = 0;
	for (setup.seed = 1; setup.seed <= SCHEDULES; setup.seed++) {
		for (Id id = 0; id < build.units.count; id++) {
			take_times(&build.units.items[id], &variant->build.units.items[id]);
			unit_scale(&build, id,
			           chance_factor(KEY_OF(variant->keys[SAME_NAME][id]), setup.seed) *
			               (is_changed && is_changed[id] ? factor : 1));
		}
		sum += simulate(simulator, &setup)->wall;
	}
	simulator_free(simulator);
	build_free(&build);
	return sum / SCHEDULES;
}

Nanos
rig_wall(const Rig *rig, const Variant *variant)
{
	return mean_wall(rig, variant, NULL, 1);
}

/* A unit that was never compiled just so, as when two patches change it, is taken to gain nothing.
 */
static bool
price_unit(const Rig *rig, const Variant *before, Variant *after, Id id, Likeness kept)
{
	Id like = variant_find(before, after, id, kept);
	const Unit *sample = like == NO_ID ? sample_of(rig, after, id, kept) : NULL;
	for (Likeness likeness = kept; !sample && like == NO_ID && likeness-- > 0;)
		like = variant_find(before, after, id, likeness);
	if (sample || like != NO_ID)
		take_times(&after->build.units.items[id],
		           sample ? sample : &before->build.units.items[like]);
	return sample != NULL;
}

/* The saving is in doubt as far as the times of the changed units are, and of those that went. */
void
rig_compare(Rig *rig, const Variant *before, Variant *after, Method method,
            Measurement *measurement)
{
	bool *is_changed = xcalloc(after->plan.units.count, sizeof *is_changed);
	for (Id id = 0; id < after->plan.units.count; id++)
		is_changed[id] = price_unit(rig, before, after, id, method.kept);
	Nanos wall_before = rig_wall(rig, before);
	Nanos wall_after = rig_wall(rig, after);
	double at_stake = (double)(mean_wall(rig, after, is_changed, 1.25) -
	                           mean_wall(rig, after, is_changed, 0.75)) *
	                  2;
	double noise = method.is_gauged && rig->was_gauged ? GAUGED_NOISE : PAIR_NOISE;
	measurement_add(measurement, wall_before, wall_after,
	                hypot(noise * at_stake, PAIR_NOISE * (double)(wall_before - wall_after)));
	free(is_changed);
}

Nanos
rig_plain_build(Rig *rig, ChangeStack stack)
{
	Lab *lab = rig->lab;
	lab_empty_target(lab);
	if (!lab_switch(lab, stack))
		return UNKNOWN;
	Nanos start = clock_now();
	bool succeeded = lab_run(lab, command_words(&lab->command, site_options(&lab->site, "")));
	return succeeded ? clock_now() - start : UNKNOWN;
}
