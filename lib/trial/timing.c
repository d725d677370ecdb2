/* A unit graph has no hashes, so each captured unit goes to the planned one that it is most like.
 */
#include "trial/timing.h"

#include <stdlib.h>

#include "predict/schedule/units.h"
#include "record/work.h"

static bool
may_be(const CargoUnit *captured, const CargoUnit *planned)
{
	if (captured->kind != planned->kind || !str_equal(captured->package, planned->package) ||
	    !str_equal(captured->version, planned->version))
		return false;
	return captured->kind == UNIT_RUN || (is_crate_name_of(captured->crate, planned->target) &&
	                                      captured->is_test == planned->is_test &&
	                                      str_equal(captured->features, planned->features));
}

static size_t
count_feature_variables(const Capture *capture)
{
	size_t count = 0;
	for (size_t i = 0; i < capture->environment.count; i++)
		count += str_starts(str_from(capture->environment.items[i]), STR("CARGO_FEATURE_"));
	return count;
}

/* Tells apart a package's copies for the program and for its tools, and a library from a binary. */
static int
likeness(const WorkFolder *work, Id id, const CargoUnit *planned)
{
	const CargoUnit *unit = &work->build.units.items[id];
	const Capture *capture = &work->captures.items[id];
	const Json *level = json_get(json_need(planned->planned, "profile"), "debuginfo");
	bool plans_debug = level && !str_equal(level->text, STR("0"));
	bool has_debug = unit->kind == UNIT_RUN
	                     ? str_equal(work_variable(work, id, "DEBUG"), STR("true"))
	                     : option_value(capture->command, "-Cdebuginfo") != NULL;
	int points = (has_debug == plans_debug) + str_equal(unit->opt_level, planned->opt_level);
	if (unit->kind == UNIT_RUN)
		return points +
		       (count_feature_variables(capture) == str_split(planned->features, ',').count);
	return points + str_equal(unit->role, planned->role) +
	       (!option_value(capture->command, "--target") == !json_get(planned->planned, "platform"));
}

/* The captured units as the simulator takes them, by way of their table. */
static Build *
simulated_units(const Lab *lab, CargoBuild *captured)
{
	const char *path = format_text("%s/units.tsv", lab->site.work);
	cargo_name_units(captured);
	TableWriter out = writer_create(path);
	cargo_put_units(captured, &out);
	writer_close(&out);
	Table table = table_load(one_path(path), UNIT_COLUMNS);
	Build *build = xcalloc(1, sizeof *build);
	*build = units_read(&table);
	units_take_out_waits(build, &table);
	return build;
}

const Unit **
read_timings(const Lab *lab, const Variant *variant)
{
	const CargoBuild *plan = &variant->plan;
	const Unit **timings = xcalloc(plan->units.count, sizeof(Unit *));
	WorkFolder work = work_read_finished(lab->site.work);
	const Build *build = work.captures.count ? simulated_units(lab, &work.build) : NULL;
	for (Id id = 0; id < work.captures.count; id++) {
		const CargoUnit *unit = &work.build.units.items[id];
		Id best = NO_ID;
		for (Id other = 0; other < plan->units.count; other++)
			if (!timings[other] && may_be(unit, &plan->units.items[other]) &&
			    (best == NO_ID || likeness(&work, id, &plan->units.items[other]) >
			                          likeness(&work, id, &plan->units.items[best])))
				best = other;
		if (best != NO_ID)
			timings[best] = &build->units.items[intern_find(&build->names, unit->name)];
	}
	return timings;
}
