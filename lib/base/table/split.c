#include "base/table/split.h"

#include "base/text/plain.h"

/* Blanks and quotes come before '#', and the signs that start a formula before 'A'. */
static bool
needs_cleaning(Str field)
{
	unsigned char first = (unsigned char)field.ptr[0];
	return (unsigned char)field.ptr[field.len - 1] <= '"' ||
	       (first < 'A' && !is_digit(field.ptr[0]) && (first <= '"' || is_formula(field)));
}

static bool
split_plain(Fields *split, Str line)
{
	const char *end = str_end(line);
	for (const char *start = line.ptr;;) {
		const char *tab = memchr(start, '\t', (size_t)(end - start));
		Str field = str_between(start, tab ? tab : end);
		if (field.len && needs_cleaning(field))
			return false;
		VEC_PUSH(split->fields, field);
		if (!tab)
			return true;
		start = tab + 1;
	}
}

/* Copies from after an opening quote to the closing one. A doubled quote stands for one. */
static bool
copy_quoted(Buf *field, Str *rest)
{
	for (;;) {
		if (!str_find(*rest, STR("\"")))
			return false;
		buf_add(field, str_cut(rest, '"'));
		if (!str_eat(rest, STR("\"")))
			return true;
		buf_add_char(field, '"');
	}
}

/* Makes what BUF holds from START on a valid value. The byte before START is spare. */
static Str
clean_value(Buf *buf, size_t start)
{
	for (size_t i = start; i < buf->len; i++)
		if (buf->ptr[i] == '\t' || buf->ptr[i] == '\r')
			buf->ptr[i] = ' ';
	Str value = str_trim(str_skip(buf_str(buf), start));
	if (is_formula(value))
		value = str_between(value.ptr - 1, str_end(value));
	else if (!str_starts(value, STR("\"")))
		return value;
	buf->ptr[value.ptr - buf->ptr] = '\'';
	return value;
}

static bool
split_messy(Fields *split, Str line, char separator)
{
	Buf *unquoted = &split->unquoted;
	unquoted->len = 0;
	buf_reserve(unquoted, line.len + 1); /* so that earlier fields do not move */
	for (bool more = true; more;) {
		size_t start = ++unquoted->len;
		while (str_eat(&line, STR(" "))) {
		}
		if (str_eat(&line, STR("\"")) && !copy_quoted(unquoted, &line))
			return false;
		more = str_find(line, (Str){&separator, 1}) != NULL;
		buf_add(unquoted, str_cut(&line, separator));
		VEC_PUSH(split->fields, clean_value(unquoted, start));
	}
	return true;
}

bool
split_line(Fields *split, Str line, char separator)
{
	split->fields.count = 0;
	if (separator == '\t' && split_plain(split, line))
		return true;
	split->fields.count = 0;
	return split_messy(split, line, separator);
}
