/* The remedies that lie outside rustc: build scripts, the linker and the cores. */
#include "analyse/remedy/finder.h"
#include "base/text/human.h"
#include "load/upstream.h"
#include "record/process.h"

enum {
	ORDINARY_SCRIPT = 20 * NANOS_PER_MS, /* one that asks rustc for its version, and little else */
	/* A judgement of a fast linker's time: a fixed part, and a share of all the code's backend. */
	ORDINARY_LINK = 100 * NANOS_PER_MS,
	LINK_PERCENT = 2,
	LEAST_FOR_LINKER = 500 * NANOS_PER_MS, /* a cold cache or a busy disk can cost that much */
	LEAST_FOR_HARDWARE_SECONDS = 5,        /* a judgement: nobody buys a machine for less */
};

void
find_slow_scripts(Finder *finder)
{
	const Recording *recording = finder->recording;
	for (Id id = 0; id < recording->build.units.count; id++) {
		const Unit *unit = &recording->build.units.items[id];
		if (unit->kind != UNIT_RUN || !could_matter(finder, unit->cost - ORDINARY_SCRIPT))
			continue;
		const UnitFacts *facts = &recording->facts[id];
		Remedy remedy = {"build-script", .unit = id};
		trim_of(&remedy.trims, id)->tail = unit->cost - ORDINARY_SCRIPT;
		buf_printf(&remedy.advice, "Speed up the build script of %.*s: %s", STR_ARG(facts->package),
		           facts->is_member ? "check in or cache what it makes"
		                            : "have it use a prebuilt library, or drop the feature");
		buf_printf(&remedy.evidence, "It runs for %s, where %s is ordinary.",
		           duration_text(unit->cost), duration_text(ORDINARY_SCRIPT));
		buf_printf(&remedy.command, "tsv-pick -w kind=run -d cost_ms -c unit,cost_ms");
		add_table_path(&remedy.command, finder, "units.tsv");
		put_remedy(finder, &remedy);
	}
}

static Nanos
ordinary_link(Recording *recording, Id unit)
{
	Nanos linked = 0;
	for (Id id = 0; id < recording->build.units.count; id++)
		if (id == unit || is_downstream(recording, unit, id))
			linked += MAX(recording->build.units.items[id].backend, 0);
	return ORDINARY_LINK + linked / 100 * LINK_PERCENT;
}

static bool
has_fast_linker(const Recording *recording, Id unit)
{
	Str linker = unit_text(recording, unit, "linker");
	return str_find(linker, STR("lld")) || str_find(linker, STR("mold")) ||
	       str_find(linker, STR("wild"));
}

/* Only Linux's C compilers take -fuse-ld for both of these. */
static Recipe
use_installed_linker(void)
{
	const char *name = find_program("mold") ? "mold" : find_program("ld.lld") ? "lld" : NULL;
	if (!name)
		return (Recipe){0};
	Recipe recipe = {name, format_text("Link with %s on Linux", name),
	                 format_text("Everyone who builds there needs %s installed.", name),
	                 .needs_review = true};
	VEC_PUSH(recipe.edits, (Edit){EDIT_FLAG, .key = STR("cfg(target_os = \"linux\")"),
	                              .value = str_from(format_text("Clink-arg=-fuse-ld=%s", name))});
	return recipe;
}

/* Where the linker is a fast one already, what is left to change is what it is given. */
void
find_slow_linker(Finder *finder)
{
	Recording *recording = finder->recording;
	Remedy remedy = {"linker", NO_ID, .least = LEAST_FOR_LINKER};
	Nanos linking = 0;
	Nanos excess = 0;
	for (Id id = 0; id < recording->build.units.count; id++) {
		Nanos link = time_in(recording->facts[id].row, "link_ms");
		link = recorded_time(recording, id, MAX(link, 0));
		if (!needs_upstream(recording->build.units.items[id].kind) || link <= ORDINARY_LINK ||
		    has_fast_linker(recording, id))
			continue;
		Nanos ordinary = ordinary_link(recording, id);
		if (link < 2 * ordinary)
			continue;
		VEC_PUSH(remedy.trims, (Trim){id, .tail = link - ordinary});
		linking += link;
		excess += link - ordinary;
	}
	if (!remedy.trims.count || !could_matter(finder, excess))
		return;
	Str linker = unit_text(recording, remedy.trims.items[0].unit, "linker");
	remedy.recipe = use_installed_linker();
	buf_printf(&remedy.advice, "Link faster: use lld or mold, or less debug information");
	buf_printf(
	    &remedy.evidence, "Linking %zu unit%s%s%.*s takes %s, where a fast linker takes about %s.",
	    remedy.trims.count, remedy.trims.count == 1 ? "" : "s", linker.len ? " through " : "",
	    STR_ARG(linker), duration_text(linking), duration_text(linking - excess));
	buf_printf(&remedy.command, "tsv-pick -d link_ms -n 10 -c unit,link_ms");
	add_table_path(&remedy.command, finder, "units.tsv");
	put_remedy(finder, &remedy);
}

void
find_more_cores(Finder *finder)
{
	const Recording *recording = finder->recording;
	Setup setup = recording->setup;
	uint32_t used = setup.cores == UNLIMITED ? setup.jobs : setup.cores;
	if (used == UNLIMITED || used > MAX_JOBS / 2)
		return;
	Remedy remedy = {"cores", NO_ID, .jobs = 2 * used, .is_footnote = true};
	if (remedy.jobs <= recording->cores) {
		buf_printf(&remedy.advice, "Build with -j%u, as the machine has the cores", remedy.jobs);
	} else {
		buf_printf(&remedy.advice, "Build on %u cores, not %u", remedy.jobs, used);
		remedy.least = recording->cores ? (Nanos)LEAST_FOR_HARDWARE_SECONDS * NANOS_PER_SECOND : 0;
	}
	buf_printf(&remedy.evidence, "The build takes %s at -j%u, and %s with no limit on cores.",
	           duration_text(finder->wall), setup.jobs,
	           duration_text(simulate_once(&recording->build, &(Setup){0})));
	buf_printf(&remedy.command, "critpath -s -j %u", remedy.jobs);
	add_table_path(&remedy.command, finder, "");
	put_remedy(finder, &remedy);
}
