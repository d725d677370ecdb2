/* Macros that take longer to expand than the code around them takes to compile. */
#include <stdlib.h>

#include "base/text/human.h"
#include "present/advice/advice.h"
#include "read/profile/labels.h"

/* Of a unit's frontend time outside expansion. Declarative macros are known only all together. */
enum { PROCEDURAL_PERCENT = 10, DECLARATIVE_PERCENT = 30 };

typedef struct {
	Str name;      /* empty for the declarative macros of one unit */
	TrimList uses; /* the time in each unit */
} Macro;

typedef VEC(Macro) MacroList;

static MacroList
gather_macros(const Advisor *advisor, Nanos *expansion)
{
	MacroList macros = {0};
	Interner names = {0};
	for (size_t i = 0; i < advisor->tasks.count; i++) {
		const TaskTime *task = &advisor->tasks.items[i];
		if (!str_equal(task->task, str_from(TASK_TEXTS[TASK_MACROS])))
			continue;
		Id id = intern(&names, task->subject.len ? task->subject : KEY_OF(task->unit));
		if (id == macros.count)
			VEC_PUSH(macros, (Macro){.name = task->subject});
		trim_of(&macros.items[id].uses, task->unit)->frontend += task->time;
		expansion[task->unit] += task->time;
	}
	intern_free(&names);
	return macros;
}

static void
describe(Advice *advice, const Advisor *advisor, const Macro *macro, Nanos time, Nanos excess)
{
	Str unit = build_name(&advisor->workspace->build, advice->unit);
	if (macro->name.len)
		buf_printf(&advice->text, "Speed up the macro %.*s, or use it less", STR_ARG(macro->name));
	else
		buf_printf(&advice->text, "Simplify the macro_rules macros that %.*s expands",
		           STR_ARG(unit));
	buf_printf(&advice->evidence, "Expansion takes %s", duration_text(time));
	if (macro->uses.count > 1)
		buf_printf(&advice->evidence, " in %zu units, the most", macro->uses.count);
	buf_printf(&advice->evidence, " in %.*s; %s would be ordinary.", STR_ARG(unit),
	           duration_text(time - excess));
	if (macro->name.len)
		buf_printf(
		    &advice->evidence,
		    " If it computes rather than waits, try opt-level 3 in the profile's build-override.");
	buf_printf(&advice->command, "tsv-pick -w task='%s' -d frontend_ms -n 10",
	           TASK_TEXTS[TASK_MACROS]);
	add_table_path(&advice->command, advisor, "tasks.tsv");
}

static void
consider(Advisor *advisor, Macro *macro, const Nanos *expansion)
{
	Nanos time = 0;
	Nanos excess = 0;
	Trim worst = {0};
	for (Trim *use = macro->uses.items; use < macro->uses.items + macro->uses.count; use++) {
		Nanos frontend = unit_frontend(&advisor->workspace->build.units.items[use->unit]);
		Nanos ordinary = MAX(frontend - expansion[use->unit], 0) / 100 *
		                 (macro->name.len ? PROCEDURAL_PERCENT : DECLARATIVE_PERCENT);
		worst = use->frontend > worst.frontend ? *use : worst;
		time += use->frontend;
		use->frontend = MAX(use->frontend - ordinary, 0);
		excess += use->frontend;
	}
	if (!could_matter(advisor, excess))
		return;
	Advice *advice = propose(advisor, REMEDY_MACRO, worst.unit);
	advice->fix.trims = macro->uses;
	describe(advice, advisor, macro, time, excess);
}

void
find_slow_macros(Advisor *advisor)
{
	Nanos *expansion = xcalloc(advisor->workspace->build.units.count, sizeof *expansion);
	MacroList macros = gather_macros(advisor, expansion);
	for (size_t i = 0; i < macros.count; i++)
		consider(advisor, &macros.items[i], expansion);
	free(macros.items);
	free(expansion);
}
