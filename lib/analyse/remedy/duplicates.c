/* Libraries that are built in two versions, or twice for want of a feature. */
#include "analyse/deps/duplicates.h"

#include <stdlib.h>

#include "analyse/remedy/finder.h"
#include "base/folder.h"
#include "base/text/human.h"
#include "load/features.h"
#include "load/upstream.h"

typedef struct {
	Finder *finder;
	const Recording *recording;
	Graph users;
	bool *in_program; /* by unit */
} DuplicateSurvey;

static bool
is_older(Str version, Str other)
{
	while (version.len && other.len) {
		int64_t own = 0;
		int64_t theirs = 0;
		parse_count(str_cut(&version, '.'), &own);
		parse_count(str_cut(&other, '.'), &theirs);
		if (own != theirs)
			return own < theirs;
	}
	return false;
}

/* Has the users of SPARE take KEPT instead. Returns the work that goes. */
static Nanos
replace_unit(const DuplicateSurvey *survey, Remedy *remedy, Id spare, Id kept)
{
	Ids users = graph_targets(&survey->users, spare);
	for (size_t i = 0; i < users.count; i++) {
		VEC_PUSH(remedy->cuts, (Edge){users.items[i], spare});
		if (!is_downstream(survey->finder->recording, kept, users.items[i]))
			VEC_PUSH(remedy->links, (Edge){users.items[i], kept});
	}
	remedy->dropped = fallout_of(survey->finder->recording, remedy->cuts, remedy->links).dropped;
	Nanos work = 0;
	for (size_t i = 0; i < remedy->dropped.count; i++)
		work += survey->recording->build.units.items[remedy->dropped.items[i]].cost;
	return work;
}

static void
propose(const DuplicateSurvey *survey, Remedy *remedy, Nanos work)
{
	buf_printf(&remedy->evidence, " The second copy takes %s.", duration_text(work));
	buf_printf(&remedy->command, "dep-cost -d");
	add_table_path(&remedy->command, survey->finder, "");
	if (work >= survey->finder->least / 2)
		put_remedy(survey->finder, remedy);
}

/* A member can ask for the newer version. Another package may have a release that does. */
static void
add_asker(const DuplicateSurvey *survey, Remedy *remedy, Id asker, Id newer)
{
	const Recording *recording = survey->recording;
	Str package = recording->facts[asker].package;
	if (recording->facts[asker].is_member)
		VEC_PUSH(remedy->recipe.edits,
		         (Edit){EDIT_REQUIRE, package, recording->facts[newer].package,
		                unit_text(recording, newer, "version")});
	else
		VEC_PUSH(remedy->recipe.edits, (Edit){EDIT_UPDATE, .key = package,
		                                      .value = unit_text(recording, asker, "version")});
	buf_printf(&remedy->evidence, "%s%.*s", remedy->recipe.edits.count > 1 ? ", " : "",
	           STR_ARG(package));
}

static void
unite_versions(const DuplicateSurvey *survey, Id older, Id newer)
{
	const Recording *recording = survey->recording;
	Str package = recording->facts[older].package;
	const char *old_version = unit_text(recording, older, "version").ptr;
	Remedy remedy = {
	    "duplicate", older,
	    .recipe = {format_text("one-%.*s", STR_ARG(package)), .trial = "duplicates",
	               .caveat = "Newer releases may behave otherwise, or need a newer Rust.",
	               .needs_review = true}};
	buf_printf(&remedy.advice, "Build %.*s only in version %s, not %s too", STR_ARG(package),
	           unit_text(recording, newer, "version").ptr, old_version);
	buf_printf(&remedy.evidence, "The older is asked for by ");
	Ids users = graph_targets(&survey->users, older);
	for (size_t i = 0; i < users.count; i++)
		add_asker(survey, &remedy, users.items[i], newer);
	buf_printf(&remedy.evidence, "; a newer requirement or release may end that.");
	propose(survey, &remedy, replace_unit(survey, &remedy, older, newer));
}

/* A member that is asked for, and if FOR_TOOLS has a build script; else NO_ID. */
static Id
find_asking_member(const Recording *recording, bool for_tools)
{
	for (Id id = (Id)recording->build.units.count; id-- > 0;)
		if (recording->facts[id].is_member &&
		    (for_tools ? recording->build.units.items[id].kind == UNIT_BUILD_SCRIPT
		               : count_in(recording->facts[id].row, "root") == 1))
			return id;
	return NO_ID;
}

/* Has the side of POORER ask for the features that only RICHER has. Returns whether it can. */
static bool
ask_for_missing(const DuplicateSurvey *survey, Remedy *remedy, Id poorer, Id richer)
{
	const Recording *recording = survey->recording;
	bool for_tools = !survey->in_program[poorer];
	Id member = find_asking_member(recording, for_tools);
	Str name = str_from(format_text("%.*s@%s", STR_ARG(recording->facts[poorer].package),
	                                unit_text(recording, poorer, "version").ptr));
	for (Str rest = unit_text(recording, richer, "features"); rest.len;) {
		Str feature = str_cut(&rest, ',');
		if (str_list_has(unit_text(recording, poorer, "features"), feature))
			continue;
		if (member == NO_ID)
			return false;
		VEC_PUSH(remedy->recipe.edits, (Edit){for_tools ? EDIT_BUILD_FEATURE_ON : EDIT_FEATURE_ON,
		                                      recording->facts[member].package, name, feature});
		buf_printf(&remedy->evidence, "%s%.*s", remedy->recipe.edits.count > 1 ? ", " : "",
		           STR_ARG(feature));
	}
	return true;
}

/* Cargo shares a unit between the program and its tools only if they would compile it alike. */
static void
unite_features(const DuplicateSurvey *survey, Id for_tools, Id for_program)
{
	const Recording *recording = survey->recording;
	static const char *const settings[] = {"version", "kind", "target", "opt_level", "panic"};
	for (size_t i = 0; i < COUNT_OF(settings); i++)
		if (!str_equal(unit_text(recording, for_tools, settings[i]),
		               unit_text(recording, for_program, settings[i])))
			return;
	Str package = recording->facts[for_tools].package;
	Remedy remedy = {
	    "duplicate", for_tools,
	    .recipe = {format_text("%.*s-once", STR_ARG(package)), .trial = "duplicates",
	               .caveat = "More of its features are on, which may change what it does.",
	               .needs_review = true}};
	buf_printf(
	    &remedy.advice,
	    "Build %.*s once, with the same features for the program as for macros and build scripts",
	    STR_ARG(package));
	remedy.recipe.subject = format_text("Build %.*s once, not twice", STR_ARG(package));
	buf_printf(&remedy.evidence, "The two differ in ");
	if (!ask_for_missing(survey, &remedy, for_tools, for_program) ||
	    !ask_for_missing(survey, &remedy, for_program, for_tools) || !remedy.recipe.edits.count)
		return;
	buf_add_char(&remedy.evidence, '.');
	propose(survey, &remedy, replace_unit(survey, &remedy, for_tools, for_program));
}

/* UNIT gives way to the newest copy on its own side, or else to the program's. */
static void
consider(const DuplicateSurvey *survey, Ids copies, Id unit)
{
	const Recording *recording = survey->recording;
	Id newest = unit;
	for (const Id *other = copies.items; other < copies.items + copies.count; other++)
		if (survey->in_program[*other] == survey->in_program[unit] &&
		    is_older(unit_text(recording, newest, "version"),
		             unit_text(recording, *other, "version")))
			newest = *other;
	if (newest != unit)
		unite_versions(survey, unit, newest);
	for (size_t i = 0; i < copies.count && !survey->in_program[unit]; i++)
		if (survey->in_program[copies.items[i]])
			unite_features(survey, unit, copies.items[i]);
}

void
find_duplicates(Finder *finder)
{
	const Recording *recording = finder->recording;
	if (!has_file(recording->folder, "features.tsv"))
		return;
	Graph needs = build_graph(&recording->build);
	DuplicateSurvey survey = {finder, recording, graph_reverse(&needs),
	                          find_program_units(recording)};
	Graph libraries = group_by_library(recording);
	for (Id library = 0; library < recording->build.units.count; library++) {
		Ids copies = graph_targets(&libraries, library);
		for (size_t i = 0; i < copies.count && copies.count > 1; i++)
			if (!recording->facts[copies.items[i]].is_member)
				consider(&survey, copies, copies.items[i]);
	}
	find_differing_selections(finder);
	free(survey.in_program);
	graph_free(&libraries);
	graph_free(&survey.users);
	graph_free(&needs);
}
