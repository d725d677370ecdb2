/* The remedies that lie outside rustc: build scripts, the linker and the cores. */
#include <stdlib.h>

#include "base/text/human.h"
#include "predict/schedule/simulate.h"
#include "present/advice/advice.h"

enum {
	ORDINARY_SCRIPT = 20 * NANOS_PER_MS,
	ORDINARY_LINK = 100 * NANOS_PER_MS,
	LINK_PERCENT = 2, /* of the backend time of all that is linked: what a fast linker takes */
	LEAST_FOR_LINKER = 500 * NANOS_PER_MS, /* a cold cache or a busy disk can cost that much */
	LEAST_FOR_HARDWARE_SECONDS = 5,
};

void
find_slow_scripts(Advisor *advisor)
{
	const Workspace *workspace = advisor->workspace;
	for (Id id = 0; id < workspace->build.units.count; id++) {
		const Unit *unit = &workspace->build.units.items[id];
		if (unit->kind != UNIT_RUN || !could_matter(advisor, unit->cost - ORDINARY_SCRIPT))
			continue;
		const UnitFacts *facts = &workspace->facts[id];
		Advice *advice = propose(advisor, REMEDY_BUILD_SCRIPT, id);
		trim_of(&advice->fix.trims, id)->tail = unit->cost - ORDINARY_SCRIPT;
		buf_printf(&advice->text, "Speed up the build script of %.*s: %s", STR_ARG(facts->package),
		           facts->is_member ? "check in or cache what it makes"
		                            : "have it use a prebuilt library, or drop the feature");
		buf_printf(&advice->evidence, "It runs for %s, where %s is ordinary.",
		           duration_text(unit->cost), duration_text(ORDINARY_SCRIPT));
		buf_printf(&advice->command, "tsv-pick -w kind=run -d cost_ms -c unit,cost_ms");
		add_table_path(&advice->command, advisor, "units.tsv");
	}
}

static Nanos
ordinary_link(const Workspace *workspace, Id unit)
{
	Nanos linked = 0;
	for (Id id = 0; id < workspace->build.units.count; id++)
		if (id == unit || is_downstream(workspace, unit, id))
			linked += MAX(workspace->build.units.items[id].backend, 0);
	return ORDINARY_LINK + linked / 100 * LINK_PERCENT;
}

void
find_slow_linker(Advisor *advisor)
{
	const Workspace *workspace = advisor->workspace;
	TrimList trims = {0};
	Nanos linking = 0;
	Nanos excess = 0;
	for (Id id = 0; id < workspace->build.units.count; id++) {
		Nanos link = workspace->facts[id].link;
		if (!needs_upstream(workspace->build.units.items[id].kind) || link <= ORDINARY_LINK)
			continue;
		Nanos ordinary = ordinary_link(workspace, id);
		if (link < 2 * ordinary)
			continue;
		VEC_PUSH(trims, (Trim){id, .tail = link - ordinary});
		linking += link;
		excess += link - ordinary;
	}
	if (!could_matter(advisor, excess)) {
		free(trims.items);
		return;
	}
	Advice *advice = propose(advisor, REMEDY_LINKER, NO_ID);
	advice->fix.trims = trims;
	advice->least = MAX(advice->least, LEAST_FOR_LINKER);
	buf_printf(&advice->text, "Link faster: use lld or mold, or less debug information");
	buf_printf(&advice->evidence,
	           "Linking %zu unit%s takes %s, where a fast linker takes about %s.", trims.count,
	           trims.count == 1 ? "" : "s", duration_text(linking),
	           duration_text(linking - excess));
	buf_printf(&advice->command, "tsv-pick -d link_ms -n 10 -c unit,link_ms");
	add_table_path(&advice->command, advisor, "units.tsv");
}

void
find_more_cores(Advisor *advisor)
{
	const Workspace *workspace = advisor->workspace;
	uint32_t jobs = workspace->jobs;
	if (jobs == UNLIMITED || jobs > MAX_JOBS / 2)
		return;
	Advice *advice = propose(advisor, REMEDY_CORES, NO_ID);
	advice->fix.doubles_jobs = true;
	if (2 * jobs <= workspace->cores) {
		buf_printf(&advice->text, "Build with -j%u, as the machine has the cores", 2 * jobs);
	} else {
		buf_printf(&advice->text, "Build on %u cores, not %u", 2 * jobs, jobs);
		if (workspace->cores)
			advice->least =
			    MAX(advice->least, (Nanos)LEAST_FOR_HARDWARE_SECONDS * NANOS_PER_SECOND);
	}
	buf_printf(&advice->evidence, "The build takes %s at -j%u, and %s with no limit on cores.",
	           duration_text(advisor->wall), jobs,
	           duration_text(simulate_once(&workspace->build, &(Setup){0})));
	buf_printf(&advice->command, "critpath -s -j %u", 2 * jobs);
	add_table_path(&advice->command, advisor, "units.tsv");
}
