#include "present/advice/output.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/text/human.h"
#include "predict/schedule/simulate.h"

static const char *const remedy_names[REMEDY_COUNT] = {
    "split", "edge", "item", "macro", "generic", "build-script", "linker", "cores"};

static double
share_of(const Advisor *advisor, Nanos time)
{
	return (double)time / (double)advisor->wall;
}

void
put_advice(const Advisor *advisor, TableWriter *out)
{
	put_header(out,
	           "remedy,advice,saves_ms,low_ms,high_ms,share,together_ms,unit,evidence,command");
	for (size_t i = 0; i < advisor->list.count; i++) {
		const Advice *advice = &advisor->list.items[i];
		put_field(out, str_from(remedy_names[advice->remedy]));
		put_text(out, buf_str(&advice->text));
		put_time(out, advice->saves.likely);
		put_time(out, advice->saves.low);
		put_time(out, advice->saves.high);
		put_real(out, share_of(advisor, advice->saves.likely));
		put_time(out, advice->together);
		put_field(out, build_name(&advisor->workspace->build, advice->unit));
		put_text(out, buf_str(&advice->evidence));
		put_text(out, buf_str(&advice->command));
		end_row(out);
	}
}

/* Takes TEXT from format_text. */
static void
say(Buf *out, LayoutStyle style, char *text)
{
	lay_out_paragraph(out, str_from(text), style);
	free(text);
}

static void
lay_out_one(Buf *out, const Advisor *advisor, size_t index, bool is_brief, LayoutStyle style)
{
	const Advice *advice = &advisor->list.items[index];
	style.indent = (size_t)snprintf(NULL, 0, "%zu. ", advisor->list.count);
	buf_add(out, is_brief ? STR("") : STR("\n"));
	size_t start = out->len;
	say(out, style, format_text("%.*s.", STR_ARG(buf_str(&advice->text))));
	char *number = format_text("%zu.", index + 1);
	memcpy(out->ptr + start, number, strlen(number));
	free(number);
	say(out, style,
	    format_text("Saves %s (%s to %s), %.0f%% of the build.",
	                duration_text(advice->saves.likely), duration_text(advice->saves.low),
	                duration_text(advice->saves.high),
	                100 * share_of(advisor, advice->saves.likely)));
	if (is_brief)
		return;
	lay_out_paragraph(out, buf_str(&advice->evidence), style);
	/* Unbroken, so that it can be pasted. */
	buf_printf(out, "%*s$ ", (int)style.indent, "");
	add_printable(out, buf_str(&advice->command));
	buf_add_char(out, '\n');
}

void
lay_out_advice(Buf *out, const Advisor *advisor, bool is_brief, LayoutStyle style)
{
	const Workspace *workspace = advisor->workspace;
	size_t count = advisor->list.count;
	const char *wall = duration_text(advisor->wall);
	const char *jobs = workspace->jobs == UNLIMITED ? "on unlimited cores"
	                                                : format_text("at -j%u", workspace->jobs);
	if (count)
		say(out, style, format_text("What would shorten this build of %s %s:", wall, jobs));
	else
		say(out, style,
		    format_text("There is nothing worth doing: no change that was tried would take %s off "
		                "this build of %s %s.",
		                duration_text(advisor->least), wall, jobs));
	for (size_t i = 0; i < count; i++)
		lay_out_one(out, advisor, i, is_brief, style);
	buf_add(out, count > 1 && !is_brief ? STR("\n") : STR(""));
	if (count > 1)
		say(out, style,
		    format_text("Savings do not add up; together, these %zu save %s.", count,
		                duration_text(advisor->list.items[count - 1].together)));
	if (!has_file(workspace->folder, "symbols.tsv"))
		lay_out_paragraph(out,
		                  STR("The recording has no symbols, so only build scripts, the linker "
		                      "and cores were examined."),
		                  style);
}
