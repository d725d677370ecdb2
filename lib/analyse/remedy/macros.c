/* Macros that take longer to expand than the code around them takes to compile. */
#include <stdlib.h>

#include "analyse/remedy/finder.h"
#include "base/text/human.h"
#include "join/spread.h"
#include "load/tasks.h"
#include "read/source/items.h"

/*
 * A judgement of what expansion may take, of the rest of the frontend time. Declarative macros
 * that were not slow are known only all together.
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

/* A macro that calls itself for each element reads the rest each time, which takes quadratic time.
 */
static void
advise_on_rules(Buf *out, const Recording *recording, Str name)
{
	Table macros = table_rest(recording_table(recording, "macros.tsv", "macro,file,line,shape"));
	const Row *source = NULL;
	for (const Row *row = macros.rows.items; row < macros.rows.items + macros.rows.count; row++) {
		Str listed = text_in(row, "macro");
		if (str_eat_end(&listed, STR("!")) && str_equal(listed, name) && text_in(row, "file").len)
			source = row;
	}
	bool is_recursive =
	    source && str_equal(text_in(source, "shape"), str_from(SHAPE_NAMES[SHAPE_RECURSIVE]));
	buf_printf(out, "%s macro %.*s!", is_recursive ? "Rewrite the recursive" : "Shorten the",
	           STR_ARG(name));
	if (source)
		buf_printf(out, " (%s:%s)", text_in(source, "file").ptr, text_in(source, "line").ptr);
	buf_printf(out, "%s",
	           is_recursive ? " with a repetition, as in $(...)*"
	                        : ": have it call a function, or use it less");
}

static void
describe(Remedy *remedy, const Finder *finder, const Macro *macro, Nanos time, Nanos excess)
{
	Str unit = build_name(&finder->recording->build, remedy->unit);
	Str declared = macro->name;
	bool is_declared = str_eat(&declared, STR(DECLARATIVE));
	if (is_declared)
		advise_on_rules(&remedy->advice, finder->recording, declared);
	else if (macro->name.len)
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
	if (macro->name.len && !is_declared)
		buf_printf(
		    &remedy->evidence,
		    " If it computes rather than waits, try opt-level 3 in the profile's build-override.");
	buf_printf(&remedy->command, "tsv-pick -w task='%s' -w", TASK_TEXTS[TASK_MACROS]);
	add_argument(&remedy->command, "subject=", macro->name);
	add_table_path(&remedy->command, finder, "tasks.tsv");
	buf_printf(&remedy->command, " | tsv-sum -k unit frontend_ms");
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
