#include "analyse/remedy/diagnosis.h"

#include "base/text/human.h"
#include "load/details.h"

enum { LISTED = 3, LISTED_PERCENT = 5 /* of the dearest */ };

void
add_dearest(Buf *out, const char *lead, Ranked *items, size_t count)
{
	rank(items, count);
	size_t shown = 0;
	for (; shown < MIN(count, LISTED) && items[shown].value > items[0].value / 100 * LISTED_PERCENT;
	     shown++)
		buf_printf(out, "%s%.*s (%s)", shown ? ", " : lead, STR_ARG(items[shown].name),
		           duration_text(items[shown].value));
	buf_add(out, shown ? STR(".") : STR(""));
}

/* What the compiler was doing says most. Where that is a bit of everything, the source's shape
 * does. */
static void
add_advice(Buf *out, const SlowCode *code, const char *title, SymbolDetails details)
{
	const Ranked *tasks = code->tasks;
	Nanos half = code->time / 2;
	if (tasks[TASK_CONSTANTS].value > half)
		buf_printf(
		    out, "Compute %s in a build script or at first use: rustc interprets constants slowly",
		    title);
	else if (details.shape == SHAPE_MATCH)
		buf_printf(out,
		           "Replace the %u match arms of %s with a table, or with several small matches",
		           details.shape_size, title);
	else if (details.shape == SHAPE_LITERAL)
		buf_printf(out,
		           "Move the %u literal values of %s to a file, and read it with include_bytes",
		           details.shape_size, title);
	else if (code->trait_count && code->traits[0].value > half)
		buf_printf(out, "Shorten the proof of %.*s in %s: " PROOF_REMEDY,
		           STR_ARG(code->traits[0].name), title);
	else if (tasks[TASK_TYPES].value + tasks[TASK_TRAITS].value > half)
		buf_printf(out, "Simplify the types in %s: " TYPE_REMEDY, title);
	else
		buf_printf(out, "Shorten %s: move what repeats in it, or in its macros, to functions",
		           title);
}

void
diagnose(Remedy *remedy, Recording *recording, SlowCode *code)
{
	Buf title = {0};
	buf_add(&title, code->title);
	if (code->symbol != NO_ID)
		add_title_and_place(&title, recording, code->symbol);
	rank(code->traits, code->trait_count);
	add_advice(&remedy->advice, code, buf_cstr(&title),
	           code->symbol == NO_ID ? (SymbolDetails){0} : details_of(recording)[code->symbol]);
	if (!recording->facts[code->unit].is_member)
		buf_printf(&remedy->advice, "; or update or replace %.*s",
		           STR_ARG(recording->facts[code->unit].package));
	add_dearest(&remedy->evidence, " The time goes to ", code->tasks, COUNT_OF(code->tasks));
	add_dearest(&remedy->evidence, " Traits being proved: ", code->traits, code->trait_count);
}
