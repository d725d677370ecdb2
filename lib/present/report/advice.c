#include "present/report/advice.h"

#include <stdio.h>
#include <stdlib.h>

#include "analyse/remedy/price.h"
#include "base/folder.h"
#include "base/text/human.h"

/* Takes TEXT from format_text. */
static void
say(Buf *out, LayoutStyle style, char *text)
{
	lay_out_paragraph(out, str_from(text), style);
	free(text);
}

static void
say_form(Buf *out, LayoutStyle style, Str form, const Row *row)
{
	Buf text = {0};
	add_filled_form(&text, form, row);
	lay_out_paragraph(out, buf_str(&text), style);
	free(text.ptr);
}

static void
lay_out_one(Buf *out, const Row *row, size_t number, bool is_brief, LayoutStyle style)
{
	buf_add(out, is_brief ? STR("") : STR("\n"));
	size_t start = out->len;
	say_form(out, style, STR("{advice}."), row);
	char *label = format_text("%zu.", number);
	memcpy(out->ptr + start, label, strlen(label));
	free(label);
	say_form(out, style,
	         STR("Saves {saves_ms} ({low_ms} to {high_ms}), {share} of the build; {basis}."), row);
	if (!is_brief && text_in(row, "evidence").len)
		say_form(out, style, STR("{evidence}"), row);
	if (is_brief || !text_in(row, "command").len)
		return;
	/* Unbroken, so that it can be pasted. */
	buf_printf(out, "%*s$ ", (int)style.indent, "");
	add_printable(out, text_in(row, "command"));
	buf_add_char(out, '\n');
}

static const char *
describe_build(Nanos wall, Setup setup)
{
	if (setup.jobs == UNLIMITED)
		return format_text("%s on unlimited cores", duration_text(wall));
	return format_text("%s at -j%u", duration_text(wall), setup.jobs);
}

void
lay_out_advice(Buf *out, const Recording *recording, const Table *priced, bool is_brief,
               LayoutStyle style)
{
	size_t count = 0;
	while (count < priced->rows.count && count_in(&priced->rows.items[count], "footnote") != 1)
		count++;
	Nanos wall = simulate_once(&recording->build, &recording->setup);
	const char *build = describe_build(wall, recording->setup);
	if (count)
		say(out, style, format_text("What would shorten this build, simulated as %s:", build));
	else
		say(out, style,
		    format_text("There is nothing worth doing: no change that was tried would take %s off "
		                "this build of %s.",
		                duration_text(least_saving(wall)), build));
	LayoutStyle indented = style;
	indented.indent = (size_t)snprintf(NULL, 0, "%zu. ", count);
	for (size_t i = 0; i < count; i++)
		lay_out_one(out, &priced->rows.items[i], i + 1, is_brief, indented);
	buf_add(out, count > 1 && !is_brief ? STR("\n") : STR(""));
	if (count > 1)
		say(out, style,
		    format_text(
		        "Savings do not add up; together, these %zu save %s.", count,
		        duration_text(row_millionths(&priced->rows.items[count - 1],
		                                     column_of(priced->rows.items, "together_ms")))));
	for (size_t i = count; i < priced->rows.count; i++)
		say_form(out, style,
		         is_brief ? STR("Footnote: {advice}. That saves {saves_ms}.")
		                  : STR("Footnote: {advice}. That saves {saves_ms}. {evidence}"),
		         &priced->rows.items[i]);
	if (!has_file(recording->folder, "symbols.tsv"))
		lay_out_paragraph(
		    out, STR("The recording has no symbols, so the code itself was not examined."), style);
}
