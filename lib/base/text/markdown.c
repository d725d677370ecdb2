#include "base/text/markdown.h"

#include <stdlib.h>

#include "base/text/human.h"
#include "base/text/layout.h"

/* Only a code span keeps @name, #1 and an address from becoming links. */
static void
add_code_span(Buf *out, Str text, bool is_in_table)
{
	buf_add_char(out, '`');
	size_t start = out->len;
	while (text.len) {
		bool has_bar = is_in_table && str_find(text, STR("|"));
		add_printable(out, has_bar ? str_cut(&text, '|') : text);
		buf_add(out, has_bar ? STR("\\|") : STR(""));
		text.len = has_bar ? text.len : 0;
	}
	for (size_t i = start; i < out->len; i++)
		out->ptr[i] = (char)(out->ptr[i] == '`' ? '\'' : out->ptr[i]);
	buf_add_char(out, '`');
}

static bool
is_plain_word(Str word)
{
	for (size_t i = 0; i < word.len; i++)
		if (word.ptr[i] == '_' || !(is_word(word.ptr[i]) || strchr(".,:;'%-()", word.ptr[i])))
			return false;
	return !str_find(word, STR("www."));
}

void
add_markdown_paragraph(Buf *out, Str text)
{
	while (text.len) {
		Str word = str_cut(&text, ' ');
		if (is_plain_word(word))
			add_printable(out, word);
		else
			add_code_span(out, word, false);
		buf_add(out, text.len ? STR(" ") : STR(""));
	}
	buf_add(out, STR("\n\n"));
}

static void
add_cell(Buf *out, Str text, bool is_plain)
{
	buf_add(out, STR("| "));
	if (is_plain)
		buf_add(out, text);
	else if (text.len)
		add_code_span(out, text, true);
	buf_add_char(out, ' ');
}

void
add_markdown_table(Buf *out, const Table *table)
{
	StrList names = table->header->names;
	bool *is_numeric = xcalloc(names.count, sizeof *is_numeric);
	for (Column column = 0; column < names.count; column++) {
		Str name = names.items[column];
		str_eat_end(&name, STR("_ms"));
		add_cell(out, name, is_plain_word(name));
		is_numeric[column] = holds_numbers(table, column);
	}
	buf_add(out, STR("|\n"));
	for (Column column = 0; column < names.count; column++)
		buf_add(out, is_numeric[column] ? STR("|--:") : STR("|:--"));
	Buf cell = {0};
	for (size_t i = 0; i < table->rows.count; i++) {
		buf_add(out, STR("|\n"));
		for (Column column = 0; column < names.count; column++, cell.len = 0) {
			add_field(&cell, &table->rows.items[i], column);
			add_cell(out, buf_str(&cell), is_numeric[column]);
		}
	}
	buf_add(out, STR("|\n\n"));
	free(cell.ptr);
	free(is_numeric);
}
