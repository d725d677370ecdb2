#include "analyse/split/chores.h"

#include <stdlib.h>

#include "analyse/split/texts.h"
#include "analyse/split/wiring.h"
#include "read/rust/defpath.h"
#include "read/rust/syntax.h"

const char *const chore_names[CHORE_COUNT] = {"macro", "private", "crossing", "dependent",
                                              "build-script"};

typedef struct {
	const Plan *plan;
	Id unit;
	Texts texts;
	IdList outside; /* the files of the users that one symbol has in other parts */
	Chores *chores;
} ChoreSurvey;

static bool
calls_macro(Str text, Str name)
{
	for (const char *at = text.ptr; (at = find_word(text, at, name)); at++)
		if (str_starts(str_between(at + name.len, str_end(text)), STR("!")))
			return true;
	return false;
}

/* A macro that is defined within a block is taken to serve its own file alone. */
static bool
is_called_elsewhere(const ChoreSurvey *survey, const Text *home, const char *definition, Str name)
{
	bool is_nested = definition > home->text.ptr && definition[-1] != '\n';
	if (home->is_divided && calls_macro(home->text, name))
		return true;
	for (size_t i = 0; i < survey->texts.files.count && !is_nested; i++) {
		const Text *other = &survey->texts.files.items[i];
		if ((other->part != home->part || other->is_divided) && calls_macro(other->text, name))
			return true;
	}
	return false;
}

static void
add_macros(ChoreSurvey *survey, const Text *file)
{
	const Str keyword = STR("macro_rules");
	for (const char *at = file->text.ptr; (at = find_word(file->text, at, keyword)); at++) {
		Str rest = str_between(at + keyword.len, str_end(file->text));
		Str name = str_eat(&rest, STR("!")) ? first_word(str_trim(rest)) : STR("");
		if (is_called_elsewhere(survey, file, at, name))
			VEC_PUSH(*survey->chores,
			         (Chore){CHORE_MACRO, file->part, str_from(format_text("%.*s!", STR_ARG(name))),
			                 file->name});
	}
}

static bool
declares(Str words)
{
	static const char *const keywords[] = {"fn",   "struct", "enum",   "union",     "trait",
	                                       "type", "const",  "static", "static mut"};
	for (size_t i = 0; i < COUNT_OF(keywords) && !str_find(words, STR("/")); i++) {
		Str rest = words;
		if (str_eat_end(&rest, str_from(keywords[i])) && (!rest.len || str_ends(rest, STR(" "))))
			return true;
	}
	return false;
}

/*
 * What it takes to use NAME, of FILE, from outside; CHORE_COUNT if nothing. References lean to too
 * many, so the name must stand in a user's file too. Of several declarations, a public one counts.
 */
static ChoreKind
chore_for(const ChoreSurvey *survey, const Text *file, Str name)
{
	ChoreKind kind = CHORE_CROSSING;
	for (const char *at = file->text.ptr; (at = find_word(file->text, at, name)); at++) {
		Str words = words_before(file->text, at);
		if (declares(words) && str_starts(words, STR("pub ")))
			return CHORE_COUNT;
		kind = declares(words) ? CHORE_PRIVATE : kind;
	}
	for (size_t i = 0; i < survey->outside.count; i++) {
		Str text = survey->texts.files.items[survey->outside.items[i]].text;
		if (!text.len || find_word(text, text.ptr, name))
			return kind;
	}
	return CHORE_COUNT;
}

static void
find_outside_users(ChoreSurvey *survey, Id id)
{
	const Plan *plan = survey->plan;
	const Symbol *symbols = plan->codebase->symbols;
	Ids users = graph_targets(&plan->codebase->users, id);
	survey->outside.count = 0;
	for (size_t i = 0; i < users.count; i++) {
		Id user = users.items[i];
		if (symbols[user].unit != survey->unit || plan->part_of[user] == plan->part_of[id])
			continue;
		Id file = intern_find(&survey->texts.names, symbols[user].file);
		if (!survey->outside.count || VEC_LAST(survey->outside) != file)
			VEC_PUSH(survey->outside, file);
	}
}

static void
add_symbol_chores(ChoreSurvey *survey, Id id, Str members)
{
	const Symbol *symbol = &survey->plan->codebase->symbols[id];
	const Text *file = text_of(&survey->texts, symbol);
	Chore chore = {CHORE_CROSSING, survey->plan->part_of[id], .file = symbol->file};
	if (symbol->kind != SYMBOL_IMPL)
		chore.kind = chore_for(survey, file, defpath_last(symbol->path));
	if (symbol->kind != SYMBOL_IMPL || !members.len || !file->text.len) {
		chore.subject = str_from(title_of(symbol));
		if (chore.kind != CHORE_COUNT)
			VEC_PUSH(*survey->chores, chore);
		return;
	}
	Str type = symbol->anchors.len ? symbol->anchors : symbol->path;
	while (members.len) {
		Str member = str_cut(&members, ' ');
		if ((chore.kind = chore_for(survey, file, member)) == CHORE_COUNT)
			continue;
		chore.subject = str_from(format_text("%.*s::%.*s", STR_ARG(type), STR_ARG(member)));
		VEC_PUSH(*survey->chores, chore);
	}
}

static void
add_unit_chores(ChoreSurvey *survey)
{
	const Codebase *codebase = survey->plan->codebase;
	Range own = codebase->crates[survey->unit].symbols;
	for (size_t i = 0; i < survey->texts.files.count; i++)
		add_macros(survey, &survey->texts.files.items[i]);
	for (Id id = own.first; id < range_end(own); id++) {
		find_outside_users(survey, id);
		if (survey->outside.count && !is_trait_impl(&codebase->symbols[id]))
			add_symbol_chores(survey, id, survey->texts.members[id - own.first]);
	}
	IdList deps = codebase->build.units.items[survey->unit].deps;
	for (size_t i = 0; i < deps.count; i++)
		if (codebase->build.units.items[deps.items[i]].kind == UNIT_RUN)
			VEC_PUSH(*survey->chores,
			         (Chore){CHORE_BUILD_SCRIPT, survey->unit,
			                 build_name(&codebase->build, deps.items[i]), STR("")});
}

/* A unit without references may use anything. */
static bool
may_use(const Plan *plan, Id unit, Id part)
{
	const Crate *crate = &plan->codebase->crates[unit];
	for (Id id = crate->symbols.first; id < range_end(crate->symbols); id++) {
		Ids needs = graph_targets(&plan->codebase->needs, id);
		for (size_t i = 0; i < needs.count; i++)
			if (plan->part_of[needs.items[i]] == part)
				return true;
	}
	return !crate->has_edges;
}

/* The units that are split themselves have their dependencies in the plan. */
static void
add_dependents(Chores *chores, const Plan *plan)
{
	const Build *build = &plan->codebase->build;
	Graph wires = wire_parts(plan);
	for (Id unit = 0; unit < build->units.count; unit++) {
		Ids deps = graph_targets(&wires, unit);
		for (size_t i = 0; i < deps.count && !plan->is_split[unit]; i++)
			if (deps.items[i] >= build->units.count && may_use(plan, unit, deps.items[i]))
				VEC_PUSH(*chores,
				         (Chore){CHORE_DEPENDENT, deps.items[i], build_name(build, unit), STR("")});
	}
	graph_free(&wires);
}

Chores
find_chores(const Plan *plan, const char *workspace)
{
	Chores chores = {0};
	for (Id unit = 0; unit < plan->codebase->build.units.count; unit++) {
		if (!plan->is_split[unit] || plan->codebase->crates[unit].original != unit)
			continue;
		ChoreSurvey survey = {plan, unit, texts_read(plan, unit, workspace), .chores = &chores};
		add_unit_chores(&survey);
		free(survey.outside.items);
	}
	add_dependents(&chores, plan);
	return chores;
}
