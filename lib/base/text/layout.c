#include "base/text/layout.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/intern.h"
#include "base/text/human.h"

enum { GAP = 2, MIN_TEXT_WIDTH = 12, TERMINAL_WIDTH = 80 };

#define BOLD STR("\033[1m")
#define PLAIN STR("\033[0m")

typedef struct {
	StrList cells; /* the heading, then each row */
	size_t width;
	bool is_numeric;
} Stripe;

LayoutStyle
layout_for_stdout(void)
{
	const char *columns = getenv("COLUMNS");
	const char *no_colour = getenv("NO_COLOR");
	bool is_terminal = isatty(STDOUT_FILENO);
	int64_t width;
	if (!columns || !parse_count(str_from(columns), &width))
		width = is_terminal ? TERMINAL_WIDTH : 0;
	return (LayoutStyle){.width = (size_t)width,
	                     .has_colour = is_terminal && !(no_colour && *no_colour)};
}

bool
holds_numbers(const Table *table, Column column)
{
	int64_t millionths;
	for (size_t i = 0; i < table->rows.count; i++) {
		Str field = table->rows.items[i].fields[column];
		if (field.len && parse_millionths(field, &millionths))
			return false;
	}
	return true;
}

static Stripe
read_stripe(const Table *table, Column column, Arena *arena)
{
	Str name = table->header->names.items[column];
	str_eat_end(&name, STR("_ms"));
	Stripe stripe = {.is_numeric = holds_numbers(table, column)};
	Buf cell = {0};
	for (size_t i = 0; i <= table->rows.count; i++, cell.len = 0) {
		const Row *row = i ? &table->rows.items[i - 1] : NULL;
		if (!row)
			for (size_t at = 0; at < name.len; at++)
				add_printable(&cell, name.ptr[at] == '_' ? STR(" ") : (Str){name.ptr + at, 1});
		else
			add_field(&cell, row, column);
		stripe.width = MAX(stripe.width, text_width(buf_str(&cell)));
		VEC_PUSH(stripe.cells, str_copy(arena, buf_str(&cell)));
	}
	free(cell.ptr);
	return stripe;
}

/* Takes from the widest text column, one character at a time, until the line fits. */
static void
fit_widths(Stripe *stripes, size_t count, LayoutStyle style)
{
	size_t total = style.indent + GAP * (count - 1);
	for (size_t i = 0; i < count; i++) {
		stripes[i].width = style.width ? MIN(stripes[i].width, MAX(style.width, MIN_TEXT_WIDTH))
		                               : stripes[i].width;
		total += stripes[i].width;
	}
	for (; style.width && total > style.width; total--) {
		Stripe *widest = NULL;
		for (size_t i = 0; i < count; i++)
			if (!stripes[i].is_numeric &&
			    stripes[i].width > (widest ? widest->width : MIN_TEXT_WIDTH))
				widest = &stripes[i];
		if (!widest)
			return;
		widest->width--;
	}
}

/* Moves the ellipsis until the result is new. If no place does, a number tells the name apart. */
static Id
shorten_uniquely(Interner *shown, Str name, size_t width)
{
	Buf text = {0};
	for (size_t attempt = 0; !attempt || intern_find(shown, buf_str(&text)) != NO_ID; attempt++) {
		text.len = 0;
		if (attempt < width) {
			add_shortened(&text, name, width, (width / 3 + attempt) % width);
			continue;
		}
		char *number = format_text(" #%zu", intern_count(shown) + attempt - width + 1);
		add_shortened(&text, name, width - strlen(number), width / 3);
		buf_add(&text, str_from(number));
		free(number);
	}
	Id id = intern(shown, buf_str(&text));
	free(text.ptr);
	return id;
}

static void
shorten_cells(Stripe *stripe, Arena *arena)
{
	Interner names = {0};
	Interner shown = {0};
	StrList short_names = {0};
	for (size_t i = 0; i < stripe->cells.count; i++) {
		Str *cell = &stripe->cells.items[i];
		if (text_width(*cell) <= stripe->width)
			continue;
		Id id = intern(&names, *cell);
		while (short_names.count <= id) {
			Id shown_id = shorten_uniquely(&shown, *cell, stripe->width);
			VEC_PUSH(short_names, str_copy(arena, intern_key(&shown, shown_id)));
		}
		*cell = short_names.items[id];
	}
	intern_free(&names);
	intern_free(&shown);
	free(short_names.items);
}

static void
add_spaces(Buf *out, size_t count)
{
	while (count--)
		buf_add_char(out, ' ');
}

static void
add_line(Buf *out, const Stripe *stripes, size_t count, size_t line, size_t indent)
{
	size_t owed = indent; /* spaces are written only before text, so that none trail */
	for (size_t i = 0; i < count; i++) {
		Str cell = stripes[i].cells.items[line];
		size_t padding = stripes[i].width - text_width(cell);
		owed += stripes[i].is_numeric ? padding : 0;
		if (cell.len) {
			add_spaces(out, owed);
			buf_add(out, cell);
			owed = 0;
		}
		owed += GAP + (stripes[i].is_numeric ? 0 : padding);
	}
}

void
lay_out_table(Buf *out, const Table *table, LayoutStyle style)
{
	Arena arena = {0};
	size_t count = table->header->names.count;
	Stripe *stripes = xcalloc(count, sizeof *stripes);
	for (Column column = 0; column < count; column++)
		stripes[column] = read_stripe(table, column, &arena);
	fit_widths(stripes, count, style);
	for (Column column = 0; column < count; column++)
		shorten_cells(&stripes[column], &arena);
	for (size_t line = 0; line <= table->rows.count; line++) {
		bool is_bold = style.has_colour && !line;
		buf_add(out, is_bold ? BOLD : STR(""));
		add_line(out, stripes, count, line, style.indent);
		buf_add(out, is_bold ? PLAIN : STR(""));
		buf_add_char(out, '\n');
	}
	for (Column column = 0; column < count; column++)
		free(stripes[column].cells.items);
	free(stripes);
	arena_free(&arena);
}

/* A number and its unit are one word. */
static Str
cut_word(Str *text)
{
	Str word = str_cut(text, ' ');
	Str after = *text;
	bool has_unit = (str_eat(&after, STR("s")) || str_eat(&after, STR("ms"))) &&
	                !(after.len && is_word(after.ptr[0]));
	if (!word.len || !is_digit(word.ptr[word.len - 1]) || !has_unit)
		return word;
	return str_between(word.ptr, str_end(str_cut(text, ' ')));
}

void
lay_out_paragraph(Buf *out, Str text, LayoutStyle style)
{
	for (size_t used = 0; text.len;) {
		Str word = cut_word(&text);
		if (used && style.width && used + 1 + text_width(word) > style.width) {
			buf_add_char(out, '\n');
			used = 0;
		}
		size_t spaces = used ? 1 : style.indent;
		add_spaces(out, spaces);
		add_printable(out, word);
		used += spaces + text_width(word);
	}
	buf_add_char(out, '\n');
}
