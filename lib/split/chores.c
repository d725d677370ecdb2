#include "split/chores.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "rust/defpath.h"
#include "rust/syntax.h"
#include "source/scan.h"
#include "split/verdict.h"

const char *const chore_names[CHORE_COUNT] = {"macro", "private", "crossing", "methods",
                                              "build-script"};

typedef struct {
	Str text; /* empty if it could not be read */
	Declarations declarations;
	Id part; /* of its symbols; NO_ID if they go to several */
	Id first_part;
} Source;

/* The sources of one unit. */
typedef struct {
	const Plan *plan;
	Id unit;
	Interner files;
	VEC(Source) sources; /* by file */
	Chores *chores;
} Survey;

static Str
read_source(const char *workspace, Str file)
{
	char *path = format_text("%s/%.*s", workspace, STR_ARG(file));
	struct stat status;
	bool is_there = !stat(path, &status) && S_ISREG(status.st_mode) && !access(path, R_OK);
	Str text = is_there ? file_map(path) : STR("");
	free(path);
	return text;
}

static void
read_sources(Survey *survey, const char *workspace)
{
	const Codebase *codebase = survey->plan->codebase;
	Range own = codebase->crates[survey->unit].symbols;
	for (Id id = own.first; id < range_end(own); id++) {
		Id part = survey->plan->part_of[id];
		Id file = intern(&survey->files, codebase->symbols[id].file);
		if (file == survey->sources.count) {
			Str text = workspace ? read_source(workspace, codebase->symbols[id].file) : STR("");
			VEC_PUSH(survey->sources, (Source){text, scan_source(text), part, part});
		}
		if (survey->sources.items[file].part != part)
			survey->sources.items[file].part = NO_ID;
	}
}

/* Whether TEXT has NAME as a whole word, followed by "!". */
static bool
calls_macro(Str text, Str name)
{
	for (Str rest = text; (rest.ptr = str_find(rest, name));) {
		bool starts_word = rest.ptr == text.ptr || !is_word(rest.ptr[-1]);
		rest = str_between(rest.ptr + name.len, str_end(text));
		if (starts_word && str_starts(rest, STR("!")))
			return true;
	}
	return false;
}

static bool
is_called_elsewhere(const Survey *survey, const Source *home, Str name)
{
	for (size_t i = 0; i < survey->sources.count; i++) {
		const Source *source = &survey->sources.items[i];
		if ((source->part != home->part || source->part == NO_ID) &&
		    calls_macro(source->text, name))
			return true;
	}
	return false;
}

static void
add_macros(Survey *survey, Id file)
{
	const Source *source = &survey->sources.items[file];
	Str rest = source->text;
	for (const char *at; (at = str_find(rest, STR("macro_rules!")));) {
		rest = str_between(at + sizeof "macro_rules!" - 1, str_end(rest));
		Str name = first_word(str_trim(rest));
		if (name.len && is_called_elsewhere(survey, source, name))
			VEC_PUSH(*survey->chores, (Chore){CHORE_MACRO, source->first_part,
			                                  str_from(format_text("%.*s!", STR_ARG(name))),
			                                  intern_key(&survey->files, file)});
	}
}

/* Whether the line of TEXT that has NAME says pub before it, without a restriction. */
static bool
is_declared_public(Str text, Str name)
{
	const char *start = name.ptr;
	while (start > text.ptr && !strchr("\n;{}]", start[-1]))
		start--;
	return str_starts(str_trim(str_between(start, name.ptr)), STR("pub "));
}

/* What using SYMBOL from another crate takes; CHORE_COUNT if nothing. */
static ChoreKind
chore_for(const Survey *survey, const Symbol *symbol)
{
	if (symbol->kind == SYMBOL_IMPL)
		return str_find(symbol->name, STR(" for ")) ? CHORE_COUNT : CHORE_METHODS;
	const Source *source = &survey->sources.items[intern_find(&survey->files, symbol->file)];
	ChoreKind kind = CHORE_CROSSING;
	for (size_t i = 0; i < source->declarations.count && kind != CHORE_PRIVATE; i++) {
		Declaration declared = source->declarations.items[i];
		if (declared.kind == DECLARES_ITEM && str_equal(declared.name, defpath_last(symbol->path)))
			kind = is_declared_public(source->text, declared.name) ? CHORE_COUNT : CHORE_PRIVATE;
	}
	return kind;
}

static bool
crosses(const Plan *plan, Range own, Id id)
{
	Ids users = graph_targets(&plan->codebase->users, id);
	for (size_t i = 0; i < users.count; i++)
		if (range_has(own, users.items[i]) && plan->part_of[users.items[i]] != plan->part_of[id])
			return true;
	return false;
}

static void
add_unit_chores(Survey *survey)
{
	const Plan *plan = survey->plan;
	const Codebase *codebase = plan->codebase;
	Range own = codebase->crates[survey->unit].symbols;
	for (Id file = 0; file < survey->sources.count; file++)
		add_macros(survey, file);
	for (Id id = own.first; id < range_end(own); id++) {
		const Symbol *symbol = &codebase->symbols[id];
		ChoreKind kind = crosses(plan, own, id) ? chore_for(survey, symbol) : CHORE_COUNT;
		if (kind != CHORE_COUNT)
			VEC_PUSH(*survey->chores,
			         (Chore){kind, plan->part_of[id], str_from(title_of(symbol)), symbol->file});
	}
	IdList deps = codebase->build.units.items[survey->unit].deps;
	for (size_t i = 0; i < deps.count; i++)
		if (codebase->build.units.items[deps.items[i]].kind == UNIT_RUN)
			VEC_PUSH(*survey->chores,
			         (Chore){CHORE_BUILD_SCRIPT, survey->unit,
			                 build_name(&codebase->build, deps.items[i]), STR("")});
}

Chores
find_chores(const Plan *plan, const char *workspace)
{
	Chores chores = {0};
	for (Id unit = 0; unit < plan->codebase->build.units.count; unit++) {
		if (!plan->is_split[unit] || plan->codebase->crates[unit].original != unit)
			continue;
		Survey survey = {.plan = plan, .unit = unit, .chores = &chores};
		read_sources(&survey, workspace);
		add_unit_chores(&survey);
	}
	return chores;
}
