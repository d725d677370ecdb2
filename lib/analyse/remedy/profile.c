/* Settings of cargo's profile: debug information, optimisation, LTO and codegen units. */
#include <stdlib.h>

#include "analyse/remedy/finder.h"
#include "base/text/human.h"
#include "join/spread.h"
#include "load/tasks.h"
#include "load/upstream.h"

/* Rough shares of a unit's backend, which only choose what is worth a trial. */
enum {
	FULL_DEBUG_PERCENT = 35,
	LINE_TABLES_PERCENT = 15,
	OPTIMISING_PERCENT = 80,
	DEBUG_LINK_PERCENT = 50, /* of the link */
	COMPUTING_PERCENT = 80,  /* what optimising takes off a script's or a macro's run */
	DEARER_PERCENT = -300,   /* what it adds to compiling them */
	THIN_LTO_PERCENT = 30,   /* of the linked units, against fat */
	NO_LTO_PERCENT = 60,
	FEW_CGUS_PERCENT = 30,
	USUAL_CGUS = 16,
};

typedef struct {
	Finder *finder;
	const Recording *recording;
	Str name;
	bool is_for_release;
	bool *in_program; /* by unit */
} ProfileSurvey;

static void
add_setting(Remedy *remedy, const ProfileSurvey *survey, EditKind kind, const char *key,
            const char *value)
{
	Str path = str_from(format_text("profile.%.*s.%s", STR_ARG(survey->name), key));
	VEC_PUSH(remedy->recipe.edits, (Edit){kind, .key = path, .value = str_from(value)});
}

static const char *
opt_level_key(const Recording *recording, Id unit)
{
	return format_text("package.%.*s.opt-level", STR_ARG(recording->facts[unit].package));
}

/* Prints REMEDY if it takes away enough WORK, with a command that shows the units' COLUMN. */
static void
propose(const ProfileSurvey *survey, Remedy *remedy, Nanos work, const char *column)
{
	if (work < survey->finder->least / 2 || !remedy->recipe.edits.count)
		return;
	buf_printf(&remedy->command, "tsv-sum -k member,%s cost_ms", column);
	add_table_path(&remedy->command, survey->finder, "units.tsv");
	put_remedy(survey->finder, remedy);
}

static Nanos
trim_debug_info(const ProfileSurvey *survey, Remedy *remedy, Id id)
{
	Str level = unit_text(survey->recording, id, "debuginfo");
	if (!level.len || str_is_listed(level, "0 none"))
		return 0;
	Nanos saved =
	    trim_backend(survey->finder, remedy, id,
	                 str_is_listed(level, "2 full") ? FULL_DEBUG_PERCENT : LINE_TABLES_PERCENT);
	if (!saved || !needs_upstream(survey->recording->build.units.items[id].kind))
		return saved;
	Nanos link = MAX(time_in(survey->recording->facts[id].row, "link_ms"), 0);
	return saved + (VEC_LAST(remedy->trims).tail = link / 100 * DEBUG_LINK_PERCENT);
}

static void
find_debug_info(const ProfileSurvey *survey, bool of_members)
{
	Remedy remedy = {"profile", .unit = NO_ID};
	Nanos work = 0;
	for (Id id = 0; id < survey->recording->build.units.count; id++)
		if (survey->recording->facts[id].is_member == of_members)
			work += trim_debug_info(survey, &remedy, id);
	remedy.recipe = (Recipe){
	    of_members ? "debug-info" : "dependency-debug-info", .trial = "debug-info",
	    .needs_review = survey->is_for_release,
	    .caveat = format_text("A debugger or profiler no longer sees %s, and backtraces name its "
	                          "functions without lines; a panic still says where it is.",
	                          of_members ? "your code" : "the dependencies' code")};
	if (!work)
		return;
	const char *key = of_members ? "debug" : "package.\"*\".debug";
	Str level = unit_text(survey->recording, remedy.trims.items[0].unit, "debuginfo");
	add_setting(&remedy, survey, EDIT_SET, key, "false");
	add_setting(&remedy, survey, EDIT_RESTORE, key,
	            str_equal(level, STR("2")) ? "true" : level.ptr);
	buf_printf(&remedy.advice, "Build %s without debug information",
	           of_members ? "the workspace" : "dependencies");
	buf_printf(&remedy.evidence,
	           "It takes about %s in %zu unit%s. Set debug = false in [profile.%.*s%s].",
	           duration_text(work), remedy.trims.count, remedy.trims.count == 1 ? "" : "s",
	           STR_ARG(survey->name), of_members ? "" : ".package.\"*\"");
	propose(survey, &remedy, work, "debuginfo");
}

static bool
is_optimised(const Recording *recording, Id id)
{
	Str level = unit_text(recording, id, "opt_level");
	return recording->build.units.items[id].kind != UNIT_RUN && level.len &&
	       !str_equal(level, STR("0"));
}

static void
find_optimised_tools(const ProfileSurvey *survey)
{
	Remedy remedy = {"profile", NO_ID, .recipe = {.patch = "plain-build-scripts"}};
	add_setting(&remedy, survey, EDIT_UNSET, "build-override.opt-level", "");
	Nanos work = 0;
	for (Id id = 0; id < survey->recording->build.units.count; id++)
		if (!survey->in_program[id] && is_optimised(survey->recording, id))
			work += trim_backend(survey->finder, &remedy, id, OPTIMISING_PERCENT);
	remedy.recipe.caveat = "Macros and build scripts run slower, also in each rebuild.";
	buf_printf(&remedy.advice, "Do not optimise macros and build scripts");
	buf_printf(
	    &remedy.evidence,
	    "Optimising them takes about %s. Remove opt-level from [profile.%.*s.build-override].",
	    duration_text(work), STR_ARG(survey->name));
	propose(survey, &remedy, work, "opt_level");
}

static void
find_optimised_program(const ProfileSurvey *survey)
{
	const Recording *recording = survey->recording;
	Remedy remedy = {"profile", NO_ID,
	                 .recipe = {"no-optimisation", .needs_review = true,
	                            .caveat = "The program and its tests may run many times slower."}};
	add_setting(&remedy, survey, EDIT_UNSET, "opt-level", "");
	add_setting(&remedy, survey, EDIT_UNSET, "package.\"*\".opt-level", "");
	Nanos work = 0;
	for (Id id = 0; id < recording->build.units.count; id++) {
		if (!survey->in_program[id] || !is_optimised(recording, id))
			continue;
		work += trim_backend(survey->finder, &remedy, id, OPTIMISING_PERCENT);
		add_setting(&remedy, survey, EDIT_UNSET, opt_level_key(recording, id), "");
	}
	buf_printf(&remedy.advice, "Do not optimise the program in debug builds");
	buf_printf(&remedy.evidence,
	           "Optimising %zu unit%s takes about %s; the program may run slower without.",
	           remedy.trims.count, remedy.trims.count == 1 ? "" : "s", duration_text(work));
	propose(survey, &remedy, work, "opt_level");
}

/* Optimises TOOL, a build script or a macro, and what only tools are made of below it. */
static Nanos
optimise_tool(const ProfileSurvey *survey, Remedy *remedy, Id tool, bool *is_done)
{
	Recording *recording = survey->finder->recording;
	Nanos work = 0;
	for (Id id = 0; id < recording->build.units.count; id++) {
		if (is_done[id] || (id != tool && !is_downstream(recording, tool, id)))
			continue;
		is_done[id] = true;
		if (!is_optimised(recording, id))
			work += trim_backend(survey->finder, remedy, id, DEARER_PERCENT);
	}
	return work;
}

/* A script that computes uses one processor all the time, and has no compiler to call. */
static bool
is_hot_script(const ProfileSurvey *survey, Id id)
{
	Recording *recording = survey->finder->recording;
	const Unit *run = &recording->build.units.items[id];
	if (run->kind != UNIT_RUN || !run->deps.count || !could_matter(survey->finder, run->cost) ||
	    time_in(recording->facts[id].row, "cpu_ms") < run->cost / 2)
		return false;
	for (Id other = 0; other < recording->build.units.count; other++)
		if (str_is_listed(recording->facts[other].package, "cc cmake") &&
		    is_downstream(recording, id, other))
			return false;
	return true;
}

/* The setting reaches every tool, so all of them become dearer. */
static void
find_hot_scripts(const ProfileSurvey *survey)
{
	const Build *build = &survey->recording->build;
	Remedy remedy = {"profile", NO_ID, .recipe = {.patch = "optimised-build-scripts"}};
	add_setting(&remedy, survey, EDIT_SET, "build-override.opt-level", "3");
	Nanos running = 0;
	Nanos work = 0;
	for (Id id = 0; id < build->units.count; id++) {
		if (is_hot_script(survey, id)) {
			running += build->units.items[id].cost;
			VEC_PUSH(remedy.trims,
			         (Trim){id, .tail = build->units.items[id].cost / 100 * COMPUTING_PERCENT});
			work += VEC_LAST(remedy.trims).tail;
		} else if (!survey->in_program[id] && !is_optimised(survey->recording, id)) {
			work += trim_backend(survey->finder, &remedy, id, DEARER_PERCENT);
		}
	}
	buf_printf(&remedy.advice, "Optimise build scripts");
	buf_printf(&remedy.evidence,
	           "They compute for %s. Set opt-level = 3 in [profile.%.*s.build-override].",
	           duration_text(running), STR_ARG(survey->name));
	propose(survey, &remedy, work, "kind");
}

static Nanos
procedural_expansion(Recording *recording, Id unit)
{
	const TaskTimes *tasks = tasks_of(recording);
	Ids rows = tasks->rows.count ? graph_targets(&tasks->of_unit, unit) : (Ids){0};
	Nanos time = 0;
	for (const Id *row = rows.items; row < rows.items + rows.count; row++) {
		const TaskTime *task = &tasks->rows.items[*row];
		if (task->task == TASK_MACROS && task->subject &&
		    !str_starts(intern_key(&tasks->subjects, task->subject), STR(DECLARATIVE)))
			time += task->time;
	}
	return time;
}

/* A profile does not say whose a macro is, so each macro crate that a slow unit sees is optimised.
 */
static void
find_hot_macros(const ProfileSurvey *survey)
{
	Recording *recording = survey->finder->recording;
	size_t count = recording->build.units.count;
	Remedy remedy = {"profile", NO_ID, .recipe = {.patch = "optimised-macros"}};
	bool *is_done = xcalloc(count, sizeof *is_done);
	Nanos expanding = 0;
	Nanos work = 0;
	for (Id id = 0; id < count; id++) {
		Nanos time = procedural_expansion(recording, id);
		if (!could_matter(survey->finder, time))
			continue;
		expanding += time;
		VEC_PUSH(remedy.trims, (Trim){id, .frontend = time / 100 * COMPUTING_PERCENT});
		work += VEC_LAST(remedy.trims).frontend;
		for (Id macro = 0; macro < count; macro++)
			if (recording->build.units.items[macro].kind == UNIT_PROC_MACRO &&
			    is_downstream(recording, id, macro))
				work += optimise_tool(survey, &remedy, macro, is_done);
	}
	for (Id id = 0; id < count; id++)
		if (is_done[id] && !survey->in_program[id])
			add_setting(&remedy, survey, EDIT_SET, opt_level_key(recording, id), "3");
	buf_printf(&remedy.advice, "Optimise procedural macros");
	buf_printf(&remedy.evidence,
	           "They run for %s. Set opt-level = 3 in [profile.%.*s.package.NAME] for each.",
	           duration_text(expanding), STR_ARG(survey->name));
	propose(survey, &remedy, work, "kind");
	free(is_done);
}

static void
find_lto(const ProfileSurvey *survey, bool keeps_thin)
{
	const Recording *recording = survey->recording;
	Remedy remedy = {"profile", NO_ID,
	                 .recipe = {keeps_thin ? "thin-lto" : "no-lto", .needs_review = true,
	                            .caveat = "The program may be larger, and run slower."}};
	add_setting(&remedy, survey, keeps_thin ? EDIT_SET : EDIT_UNSET, "lto",
	            keeps_thin ? "thin" : "");
	Nanos work = 0;
	for (Id id = 0; id < recording->build.units.count; id++)
		if (needs_upstream(recording->build.units.items[id].kind) &&
		    str_is_listed(unit_text(recording, id, "lto"), keeps_thin ? "fat" : "fat thin"))
			work += trim_backend(survey->finder, &remedy, id,
			                     keeps_thin ? THIN_LTO_PERCENT : NO_LTO_PERCENT);
	buf_printf(&remedy.advice, "%s", keeps_thin ? "Use thin LTO, not fat" : "Build without LTO");
	buf_printf(&remedy.evidence,
	           "Link-time optimisation runs in %zu unit%s; the program may run slower with less.",
	           remedy.trims.count, remedy.trims.count == 1 ? "" : "s");
	propose(survey, &remedy, work, "lto");
}

/* Only a unit that is long enough to run alone for a while can use more threads. */
static void
find_few_codegen_units(const ProfileSurvey *survey)
{
	const Recording *recording = survey->recording;
	Remedy remedy = {"profile", NO_ID,
	                 .recipe = {"codegen-units", .needs_review = true,
	                            .caveat = "The program may be larger, and run slower."}};
	add_setting(&remedy, survey, EDIT_UNSET, "codegen-units", "");
	Nanos work = 0;
	for (Id id = 0; id < recording->build.units.count && recording->setup.jobs != 1; id++) {
		int64_t count = count_in(recording->facts[id].row, "codegen_units");
		if (count != UNKNOWN && count < USUAL_CGUS && recording->facts[id].is_member)
			work += trim_backend(survey->finder, &remedy, id, FEW_CGUS_PERCENT);
	}
	buf_printf(&remedy.advice, "Let cargo choose the number of codegen units");
	buf_printf(
	    &remedy.evidence,
	    "With so few, the last crates leave cores idle. The program may run slower with more.");
	propose(survey, &remedy, work, "codegen_units");
}

/* The profiles test and bench inherit all that is set in dev and release. */
static Str
profile_name(const Recording *recording)
{
	Str name = recording->summary ? text_in(recording->summary, "profile") : STR("");
	if (str_equal(name, STR("bench")))
		return STR("release");
	return !name.len || str_equal(name, STR("test")) ? STR("dev") : name;
}

void
find_profile_settings(Finder *finder)
{
	ProfileSurvey survey = {finder, finder->recording, profile_name(finder->recording),
	                        .in_program = find_program_units(finder->recording)};
	survey.is_for_release = !str_equal(survey.name, STR("dev"));
	find_optimised_tools(&survey);
	find_hot_scripts(&survey);
	if (has_dear_unit(finder))
		find_hot_macros(&survey);
	find_debug_info(&survey, false);
	find_debug_info(&survey, true);
	if (!survey.is_for_release)
		find_optimised_program(&survey);
	find_lto(&survey, true);
	find_lto(&survey, false);
	find_few_codegen_units(&survey);
	if (!survey.is_for_release)
		find_nightly_settings(finder);
	free(survey.in_program);
}
