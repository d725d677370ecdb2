/* Features of dependencies that the workspace asks for, and whose code it does not seem to reach.
 */
#include <stdlib.h>

#include "analyse/deps/choices.h"
#include "analyse/remedy/finder.h"
#include "base/text/human.h"
#include "load/codebase.h"

/* A feature that brings no crate, and turns on fewer others than this, is seldom worth its loss. */
enum { LEAST_FEATURES = 6 };

/* A guess: of a crate, so much lies behind its features, in equal parts. */
enum { GATED_PERCENT = 50 };

/* These compile just as well when they are off, and decide how the program is secured or linked. */
static const char *const VITAL_WORDS[] = {"tls",    "ssl",     "cert",  "crypto",
                                          "vendor", "bundled", "static"};

typedef struct {
	Finder *finder;
	const Recording *recording;
	Losses losses;
	bool *in_program; /* by unit */
	bool *is_named;   /* by unit: a member's code refers to it */
	Interner words;   /* within each unit: the parts of the paths that members refer to */
} FeatureSurvey;

static void
note_reference(FeatureSurvey *survey, const Symbol *symbol)
{
	survey->is_named[symbol->unit] = true;
	Id package = survey->losses.rules->package_unit[symbol->unit];
	Str rest = symbol->path;
	for (str_cut(&rest, ':'); rest.len;)
		intern_in(&survey->words, package, str_cut(&rest, ':'));
}

static void
note_references(FeatureSurvey *survey, const Codebase *codebase)
{
	const UnitFacts *facts = survey->recording->facts;
	for (Id id = 0; id < codebase->symbol_count; id++) {
		Ids users = facts[codebase->symbols[id].unit].is_member
		                ? (Ids){0}
		                : graph_targets(&codebase->users, id);
		size_t i = 0;
		while (i < users.count && !facts[codebase->symbols[users.items[i]].unit].is_member)
			i++;
		if (i < users.count)
			note_reference(survey, &codebase->symbols[id]);
	}
}

static bool
is_vital(Str feature)
{
	for (size_t i = 0; i < COUNT_OF(VITAL_WORDS); i++)
		if (str_find(feature, str_from(VITAL_WORDS[i])))
			return true;
	return str_is_listed(feature, "ring aws-lc-rs aws_lc_rs");
}

/* Macros leave no references, so one that was asked for by name is taken to be used. */
static bool
is_reached(const FeatureSurvey *survey, const Choice *choice, Id fact)
{
	const FeatureRules *rules = survey->losses.rules;
	size_t units = survey->recording->build.units.count;
	if (fact < units)
		return survey->is_named[fact] ||
		       (survey->recording->build.units.items[fact].kind == UNIT_PROC_MACRO &&
		        rules->rules.items[choice->rules.items[0]].conditions[1] >= units);
	if (fact < rules->first_feature)
		return false;
	Id package = rules->package_unit[rules->feature_units.items[fact - rules->first_feature]];
	return is_vital(feature_name(rules, fact)) ||
	       intern_find_in(&survey->words, package, feature_name(rules, fact)) != NO_ID;
}

/* What a macro's dependency loses cannot show in the program, so any loss there is worth a try. */
static bool
can_go(FeatureSurvey *survey, const Choice *choice)
{
	Losses *losses = &survey->losses;
	if (str_is_listed(choice->feature, "default full std") && survey->in_program[choice->dep])
		return false;
	lose_choice(losses, choice);
	size_t features = 0;
	bool drops_unit = false;
	bool is_needed = str_equal(choice->feature, STR("default"));
	for (const Id *fact = losses->lost.items; fact < losses->lost.items + losses->lost.count;
	     fact++) {
		is_needed |= is_reached(survey, choice, *fact);
		drops_unit |= *fact < survey->recording->build.units.count;
		features += *fact >= losses->rules->first_feature;
	}
	losses_undo(losses);
	return !is_needed &&
	       (drops_unit || features >= (survey->in_program[choice->dep] ? LEAST_FEATURES : 1));
}

static Nanos
trim_feature(const FeatureSurvey *survey, Remedy *remedy, Id unit)
{
	const Unit *own = &survey->recording->build.units.items[unit];
	StrList all = str_split(unit_text(survey->recording, unit, "features"), ',');
	Nanos parts = 100 * (Nanos)MAX(all.count, 1) / GATED_PERCENT;
	free(all.items);
	Trim *trim = trim_of(&remedy->trims, unit);
	trim->frontend += unit_frontend(own) / parts;
	trim->backend += generating_time(own) / parts;
	return own->cost / parts;
}

/* Adds the present losses to REMEDY, and returns their work. */
static Nanos
add_losses(const FeatureSurvey *survey, Remedy *remedy)
{
	const Losses *losses = &survey->losses;
	const FeatureRules *rules = losses->rules;
	const Build *build = &survey->recording->build;
	Nanos work = 0;
	for (const Id *fact = losses->lost.items; fact < losses->lost.items + losses->lost.count;
	     fact++) {
		if (*fact < build->units.count) {
			VEC_PUSH(remedy->dropped, *fact);
			work += build->units.items[*fact].cost;
		} else if (*fact >= rules->first_feature) {
			Id unit = rules->feature_units.items[*fact - rules->first_feature];
			work += losses->is_lost[unit] ? 0 : trim_feature(survey, remedy, unit);
		}
	}
	return work;
}

static void
describe(const FeatureSurvey *survey, Remedy *remedy, Str package)
{
	Recipe *recipe = &remedy->recipe;
	buf_printf(&remedy->advice, "Turn off features of %.*s: ", STR_ARG(package));
	for (size_t i = 0; i < recipe->edits.count; i++)
		buf_printf(&remedy->advice, "%s%.*s", i ? ", " : "", STR_ARG(recipe->edits.items[i].value));
	buf_printf(&remedy->evidence, "No reference from the workspace leads to what they bring");
	if (remedy->dropped.count)
		buf_printf(&remedy->evidence, ", which has %zu unit%s", remedy->dropped.count,
		           remedy->dropped.count == 1 ? "" : "s");
	buf_printf(
	    &remedy->evidence,
	    ". Only a build can confirm that, and the program may still rely on them when it runs.");
	buf_printf(&remedy->command, "cratetime deps");
	add_table_path(&remedy->command, survey->finder, "");
	recipe->patch = format_text("features-of-%.*s", STR_ARG(package));
	recipe->subject = format_text("Turn off features of %.*s", STR_ARG(package));
	recipe->caveat = "The code compiles without them, but may behave otherwise when it runs.";
}

/* GROUP holds the choices among one dependency's features. */
static void
consider(FeatureSurvey *survey, Choices choices, Ids group)
{
	Remedy remedy = {"feature", NO_ID, .recipe = {.trial = "features", .needs_review = true}};
	IdList chosen = {0};
	for (const Id *id = group.items; id < group.items + group.count; id++)
		if (can_go(survey, &choices.items[*id]))
			VEC_PUSH(chosen, *id);
	for (size_t i = 0; i < chosen.count; i++) {
		const Choice *choice = &choices.items[chosen.items[i]];
		lose_choice(&survey->losses, choice);
		VEC_PUSH(remedy.recipe.edits,
		         (Edit){EDIT_FEATURE_OFF, .key = survey->recording->facts[choice->dep].package,
		                .value = choice->feature});
		remedy.unit = choice->dep;
	}
	/* One trial serves all dependencies, so each may bring less than a remedy that stands alone. */
	if (add_losses(survey, &remedy) >= survey->finder->least / 4) {
		describe(survey, &remedy, survey->recording->facts[remedy.unit].package);
		put_remedy(survey->finder, &remedy);
	}
	losses_undo(&survey->losses);
	free(chosen.items);
}

void
find_needless_features(Finder *finder)
{
	Recording *recording = finder->recording;
	if (!has_file(recording->folder, "features.tsv") || !codebase_of(recording)->has_graph)
		return;
	size_t units = recording->build.units.count;
	FeatureSurvey survey = {finder, recording, losses_open(recording),
	                        find_program_units(recording),
	                        .is_named = xcalloc(units, sizeof(bool))};
	note_references(&survey, codebase_of(recording));
	Choices choices = find_choices(recording, &survey.losses);
	Id *deps = xcalloc(choices.count, sizeof *deps);
	for (size_t i = 0; i < choices.count; i++) {
		const Choice *choice = &choices.items[i];
		bool is_open =
		    choice->rules.count && !choice->is_partial && !recording->facts[choice->dep].is_member;
		deps[i] = is_open ? choice->dep : (Id)units;
	}
	Graph groups = graph_group(deps, choices.count, units + 1);
	for (Id dep = 0; dep < units; dep++)
		if (graph_targets(&groups, dep).count)
			consider(&survey, choices, graph_targets(&groups, dep));
	free(deps);
	graph_free(&groups);
}
