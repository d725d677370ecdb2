/* Dependencies that a unit of the workspace waits for, and uses little or not at all. */
#include <stdlib.h>

#include "analyse/remedy/finder.h"
#include "base/folder.h"
#include "base/text/human.h"
#include "load/codebase.h"
#include "load/features.h"
#include "load/upstream.h"

/* A judgement of what a person would copy: so few symbols, which need so little of the dependency.
 */
enum { FEW_SYMBOLS = 5, LITTLE_PERCENT = 10 };

enum { LISTED_FEATURES = 3 };

/* The same package, and the same section of its manifest. */
static bool
shares_dependencies(const Recording *recording, Id a, Id b)
{
	const Unit *units = recording->build.units.items;
	return str_equal(recording->facts[a].package, recording->facts[b].package) &&
	       (units[a].kind == UNIT_BUILD_SCRIPT) == (units[b].kind == UNIT_BUILD_SCRIPT);
}

/* The units that have DEP by the same line of a manifest as UNIT, which is among them. */
static IdList
fellow_users(const Recording *recording, Id unit, Id dep)
{
	IdList units = {0};
	for (Id id = 0; id < recording->build.units.count; id++)
		if (recording->facts[id].is_member && has_id(recording->build.units.items[id].deps, dep) &&
		    shares_dependencies(recording, id, unit))
			VEC_PUSH(units, id);
	return units;
}

/* The run of UNIT's build script, or NO_ID. */
static Id
script_of(const Build *build, Id unit)
{
	IdList deps = build->units.items[unit].deps;
	for (size_t i = 0; i < deps.count; i++)
		if (build->units.items[deps.items[i]].kind == UNIT_RUN)
			return deps.items[i];
	return NO_ID;
}

/* A build script may read what that of a native library's crate tells it, which rustc never sees.
 */
static bool
is_removable(const Recording *recording, Id unit, Id dep)
{
	const Build *build = &recording->build;
	Id script = script_of(build, unit);
	if (!is_unused_by(recording, unit, dep) ||
	    str_equal(recording->facts[unit].package, recording->facts[dep].package) ||
	    (script != NO_ID && has_id(build->units.items[script].deps, script_of(build, dep))))
		return false;
	IdList fellows = fellow_users(recording, unit, dep);
	bool is_unused = true;
	for (size_t i = 0; i < fellows.count; i++)
		is_unused &= is_unused_by(recording, fellows.items[i], dep);
	free(fellows.items);
	return is_unused;
}

/* Whether a wait for DEP would stay, by way of one of the KEPT dependencies. */
static bool
is_behind(Recording *recording, IdList kept, Id dep)
{
	for (size_t i = 0; i < kept.count; i++)
		if (is_downstream(recording, kept.items[i], dep))
			return true;
	return false;
}

static void
add_features(Buf *out, const Recording *recording, Features features, size_t most)
{
	for (size_t i = 0; i < MIN(features.count, most); i++)
		buf_printf(out, "%s%.*s/%.*s", i ? ", " : "",
		           STR_ARG(recording->facts[features.items[i].unit].package),
		           STR_ARG(features.items[i].name));
}

/* Completes a remedy that has its cuts and links, and the start of its advice. */
static void
put_with_fallout(Finder *finder, Remedy *remedy, const Fallout *fallout)
{
	const Recording *recording = finder->recording;
	size_t count = fallout->unasked.count;
	if (count) {
		buf_printf(&remedy->advice, ", and ask directly for what it turns on: ");
		add_features(&remedy->advice, recording, fallout->unasked, LISTED_FEATURES);
		buf_printf(&remedy->evidence,
		           " Without those features the program may still compile, and behave otherwise.");
	}
	if (count > LISTED_FEATURES) {
		buf_printf(&remedy->advice, " and %zu more", count - LISTED_FEATURES);
		buf_printf(&remedy->evidence, " They are ");
		add_features(&remedy->evidence, recording, fallout->unasked, count);
		buf_add_char(&remedy->evidence, '.');
	}
	Nanos work = 0;
	remedy->dropped = fallout->dropped;
	for (size_t i = 0; i < remedy->dropped.count; i++)
		work += recording->build.units.items[remedy->dropped.items[i]].cost;
	if (remedy->dropped.count)
		buf_printf(&remedy->evidence, " %zu unit%s, of %s, would no longer be built.",
		           remedy->dropped.count, remedy->dropped.count == 1 ? "" : "s",
		           duration_text(work));
	put_remedy(finder, remedy);
}

static EdgeList
cuts_for(const Recording *recording, Id unit, IdList unused)
{
	EdgeList cuts = {0};
	for (size_t i = 0; i < unused.count; i++) {
		IdList fellows = fellow_users(recording, unit, unused.items[i]);
		for (size_t k = 0; k < fellows.count; k++)
			VEC_PUSH(cuts, (Edge){fellows.items[k], unused.items[i]});
		free(fellows.items);
	}
	return cuts;
}

/* Each dependency's edit lists the features that it alone turns on, as PACKAGE/FEATURE. */
static Recipe
removal_recipe(Recording *recording, Id unit, IdList unused)
{
	Str package = recording->facts[unit].package;
	Recipe recipe = {format_text("unused-by-%.*s", STR_ARG(package)),
	                 format_text("Drop dependencies that %.*s does not use", STR_ARG(package)),
	                 .trial = "unused"};
	for (size_t i = 0; i < unused.count; i++) {
		EdgeList cuts = cuts_for(recording, unit, (IdList){&unused.items[i], 1, 1});
		Buf features = {0};
		add_features(&features, recording, fallout_of(recording, cuts, (EdgeList){0}).unasked,
		             SIZE_MAX);
		VEC_PUSH(recipe.edits,
		         (Edit){EDIT_REMOVE, package, recording->facts[unused.items[i]].package,
		                buf_str(&features)});
		free(cuts.items);
	}
	return recipe;
}

static void
propose_removal(Finder *finder, Id unit, IdList unused)
{
	Recording *recording = finder->recording;
	Remedy remedy = {"edge", unit, .cuts = cuts_for(recording, unit, unused),
	                 .recipe = removal_recipe(recording, unit, unused)};
	Fallout fallout = fallout_of(recording, remedy.cuts, remedy.links);
	if (fallout.unasked.count)
		remedy.recipe.subject =
		    format_text("Ask directly for the features that %.*s has dependencies for",
		                STR_ARG(recording->facts[unit].package));
	buf_printf(&remedy.advice, "%s dependenc%s of %.*s on ",
	           fallout.unasked.count ? "Drop the" : "Remove the unused",
	           unused.count == 1 ? "y" : "ies", STR_ARG(recording->facts[unit].package));
	for (size_t i = 0; i < unused.count; i++)
		buf_printf(&remedy.advice, "%s%.*s", i ? ", " : "",
		           STR_ARG(recording->facts[unused.items[i]].package));
	buf_printf(
	    &remedy.evidence,
	    "%s waits for %s, and rustc says that nothing in this build of the package uses %s."
	    " If code for tests, other platforms or other features does, keep it for those alone.",
	    build_name(&recording->build, unit).ptr, unused.count == 1 ? "it" : "them",
	    unused.count == 1 ? "it" : "them");
	buf_printf(&remedy.command, "tsv-pick -c unit,unused -w");
	add_argument(&remedy.command, "unit=", build_name(&recording->build, unit));
	add_table_path(&remedy.command, finder, "units.tsv");
	put_with_fallout(finder, &remedy, &fallout);
}

/* Unused dependencies may pay only if they go together, so they make one remedy; and one more of
 * those that turn a feature on. */
static void
find_unused(Finder *finder, Id unit)
{
	Recording *recording = finder->recording;
	IdList deps = recording->build.units.items[unit].deps;
	IdList kept = {0};
	IdList unused = {0};
	for (size_t i = 0; i < deps.count; i++) {
		IdList *list = is_removable(recording, unit, deps.items[i]) ? &unused : &kept;
		VEC_PUSH(*list, deps.items[i]);
	}
	IdList idle = {0};
	IdList switches = {0};
	for (size_t i = 0; i < unused.count; i++) {
		if (is_behind(recording, kept, unused.items[i]))
			continue;
		VEC_PUSH(idle, unused.items[i]);
		if (fallout_of(recording, cuts_for(recording, unit, idle), (EdgeList){0}).unasked.count)
			VEC_PUSH(switches, idle.items[--idle.count]);
	}
	if (idle.count)
		propose_removal(finder, unit, idle);
	if (switches.count)
		propose_removal(finder, unit, switches);
	free(idle.items);
	free(switches.items);
	free(kept.items);
	free(unused.items);
}

/* The time of UNIT's symbols; 0 if it has none, or was not examined. */
static Nanos
owned_time(const Codebase *codebase, Id unit)
{
	Work owned = codebase->crates[unit].code.owned;
	return has_sound_graph(codebase, unit) ? owned.frontend + owned.backend : 0;
}

/* The symbols that UNIT has from DEP, or from what DEP may re-export, up to the first too many. */
static IdList
used_symbols(const Codebase *codebase, Id unit, Id dep)
{
	IdList used = {0};
	Range own = codebase->crates[unit].symbols;
	const Graph *needs = &codebase->needs;
	for (size_t i = needs->first[own.first];
	     i < needs->first[range_end(own)] && used.count <= FEW_SYMBOLS; i++) {
		Id symbol = needs->targets[i];
		if (range_has(own, symbol) || has_id(used, symbol))
			continue;
		Id owner = codebase->symbols[symbol].unit;
		if (owner == dep || (!has_id(codebase->build.units.items[unit].deps, owner) &&
		                     is_downstream(codebase->recording, dep, owner)))
			VEC_PUSH(used, symbol);
	}
	return used;
}

/* The work in the symbols of DEP that USED need, directly or not. BEYOND gets the other units. */
static Work
needed_work(const Codebase *codebase, Id dep, IdList used, IdList *beyond)
{
	Work work = {0};
	Interner queue = {0};
	for (size_t i = 0; i < used.count; i++)
		intern(&queue, KEY_OF(used.items[i]));
	for (Id next = 0; next < intern_count(&queue); next++) {
		Id id;
		memcpy(&id, intern_key(&queue, next).ptr, sizeof id);
		const Symbol *symbol = &codebase->symbols[id];
		if (symbol->unit != dep) {
			if (!has_id(*beyond, symbol->unit))
				VEC_PUSH(*beyond, symbol->unit);
			continue;
		}
		work = work_sum(work, symbol->work);
		Ids needs = graph_targets(&codebase->needs, id);
		for (size_t i = 0; i < needs.count; i++)
			intern(&queue, KEY_OF(needs.items[i]));
	}
	intern_free(&queue);
	return work;
}

static void
describe_copy(Remedy *remedy, Finder *finder, Id dep, IdList used, Nanos work)
{
	const Recording *recording = finder->recording;
	const Codebase *codebase = codebase_of(finder->recording);
	Str name = build_name(&recording->build, remedy->unit);
	buf_printf(
	    &remedy->advice, "Cut the dependency of %.*s on %.*s: copy or move the little that it uses",
	    STR_ARG(recording->facts[remedy->unit].package), STR_ARG(recording->facts[dep].package));
	buf_printf(&remedy->evidence, "Apart from any macros, %s refers only to", name.ptr);
	for (size_t i = 0; i < used.count; i++)
		buf_printf(&remedy->evidence, " %.*s,", STR_ARG(codebase->symbols[used.items[i]].path));
	buf_printf(&remedy->evidence, " which with all they need take %s of the %s in its symbols.",
	           duration_text(work), duration_text(owned_time(codebase, dep)));
	buf_printf(&remedy->command, "tsv-pick -w");
	add_argument(&remedy->command, "unit=", name);
	add_argument(&remedy->command, "-w to_unit=", build_name(&recording->build, dep));
	add_table_path(&remedy->command, finder, "edges.tsv");
}

static void
consider_copy(Finder *finder, Id unit, Id dep, IdList used)
{
	Recording *recording = finder->recording;
	const Codebase *codebase = codebase_of(recording);
	IdList beyond = {0};
	Work moved = needed_work(codebase, dep, used, &beyond);
	if (moved.frontend + moved.backend < owned_time(codebase, dep) / 100 * LITTLE_PERCENT) {
		Remedy remedy = {"edge", .unit = unit};
		VEC_PUSH(remedy.trims, (Trim){unit, -moved.frontend, -moved.backend, 0});
		IdList fellows = fellow_users(recording, unit, dep);
		for (size_t i = 0; i < fellows.count; i++)
			if (fellows.items[i] == unit || is_unused_by(recording, fellows.items[i], dep))
				VEC_PUSH(remedy.cuts, (Edge){fellows.items[i], dep});
		for (size_t i = 0; i < beyond.count; i++)
			if (is_downstream(recording, dep, beyond.items[i]))
				VEC_PUSH(remedy.links, (Edge){unit, beyond.items[i]});
		describe_copy(&remedy, finder, dep, used, moved.frontend + moved.backend);
		Fallout fallout = fallout_of(recording, remedy.cuts, remedy.links);
		put_with_fallout(finder, &remedy, &fallout);
		free(fellows.items);
	}
	free(beyond.items);
}

/* Only a dependency that was examined shows how much code is behind a few names. */
static void
find_barely_used(Finder *finder, Id unit)
{
	Recording *recording = finder->recording;
	const Codebase *codebase = codebase_of(recording);
	IdList deps = recording->build.units.items[unit].deps;
	for (const Id *dep = deps.items; dep < deps.items + deps.count; dep++) {
		if (!owned_time(codebase, unit) || !owned_time(codebase, *dep) ||
		    recording->build.units.items[*dep].kind == UNIT_PROC_MACRO ||
		    str_equal(recording->facts[unit].package, recording->facts[*dep].package) ||
		    is_behind(recording, deps, *dep))
			continue;
		IdList used = used_symbols(codebase, unit, *dep);
		if (used.count && used.count <= FEW_SYMBOLS)
			consider_copy(finder, unit, *dep, used);
		free(used.items);
	}
}

/* A test shares its library's Cargo.toml, so its edge can go only when the library's does. */
void
find_needless_edges(Finder *finder)
{
	const Recording *recording = finder->recording;
	bool knows_features = has_file(recording->folder, "features.tsv") ||
	                      header_find(recording->units.header, STR("features")) == NO_COLUMN;
	for (Id id = 0; id < recording->build.units.count && knows_features; id++) {
		if (!recording->facts[id].is_member || recording->build.units.items[id].kind == UNIT_TEST)
			continue;
		find_unused(finder, id);
		find_barely_used(finder, id);
	}
}
