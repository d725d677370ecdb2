/* Macros that take longer to expand than the code around them takes to compile. */
#include <stdlib.h>

#include "analyse/remedy/finder.h"
#include "base/text/human.h"
#include "load/tasks.h"

/*
 * A judgement of what expansion may take, of the rest of the frontend time. Declarative macros
 * are known only all together.
 */
enum { PROCEDURAL_PERCENT = 10, DECLARATIVE_PERCENT = 30 };

typedef struct {
	Str name;      /* empty for the declarative macros of one unit */
	TrimList uses; /* the time in each unit */
} Macro;

typedef VEC(Macro) MacroList;

static MacroList
gather_macros(const TaskTimes *tasks, Nanos *expansion)
{
	MacroList macros = {0};
	Interner names = {0};
	for (const TaskTime *task = tasks->rows.items; task < tasks->rows.items + tasks->rows.count;
	     task++) {
		if (task->task != TASK_MACROS)
			continue;
		Id key[] = {task->subject, task->subject ? NO_ID : task->unit};
		Id id = intern(&names, KEY_OF(key));
		if (id >= macros.count)
			VEC_PUSH(macros, (Macro){.name = intern_key(&tasks->subjects, task->subject)});
		trim_of(&macros.items[id].uses, task->unit)->frontend += task->time;
		expansion[task->unit] += task->time;
	}
	intern_free(&names);
	return macros;
}

static void
describe(Remedy *remedy, const Finder *finder, const Macro *macro, Nanos time, Nanos excess)
{
	Str unit = build_name(&finder->recording->build, remedy->unit);
	if (macro->name.len)
		buf_printf(&remedy->advice, "Speed up the macro %.*s, or use it less",
		           STR_ARG(macro->name));
	else
		buf_printf(&remedy->advice, "Simplify the macro_rules macros that %.*s expands",
		           STR_ARG(unit));
	buf_printf(&remedy->evidence, "Expansion takes %s", duration_text(time));
	if (macro->uses.count > 1)
		buf_printf(&remedy->evidence, " in %zu units, the most", macro->uses.count);
	buf_printf(&remedy->evidence, " in %.*s; %s would be ordinary.", STR_ARG(unit),
	           duration_text(time - excess));
	if (macro->name.len)
		buf_printf(
		    &remedy->evidence,
		    " If it computes rather than waits, try opt-level 3 in the profile's build-override.");
	buf_printf(&remedy->command, "tsv-pick -w task='%s' -d frontend_ms -n 10",
	           TASK_TEXTS[TASK_MACROS]);
	add_table_path(&remedy->command, finder, "tasks.tsv");
}

static void
consider(Finder *finder, Macro *macro, const Nanos *expansion)
{
	Nanos time = 0;
	Nanos excess = 0;
	Trim worst = {0};
	for (Trim *use = macro->uses.items; use < macro->uses.items + macro->uses.count; use++) {
		Nanos frontend = unit_frontend(&finder->recording->build.units.items[use->unit]);
		Nanos ordinary = MAX(frontend - expansion[use->unit], 0) / 100 *
		                 (macro->name.len ? PROCEDURAL_PERCENT : DECLARATIVE_PERCENT);
		worst = use->frontend > worst.frontend ? *use : worst;
		time += use->frontend;
		use->frontend = MAX(use->frontend - ordinary, 0);
		excess += use->frontend;
	}
	if (!could_matter(finder, excess))
		return;
	Remedy remedy = {"macro", worst.unit, .trims = macro->uses};
	describe(&remedy, finder, macro, time, excess);
	put_remedy(finder, &remedy);
}

void
find_slow_macros(Finder *finder)
{
	Nanos *expansion = xcalloc(finder->recording->build.units.count, sizeof *expansion);
	MacroList macros = gather_macros(tasks_of(finder->recording), expansion);
	for (size_t i = 0; i < macros.count; i++)
		consider(finder, &macros.items[i], expansion);
	free(macros.items);
	free(expansion);
}
