#include "base/table/split.h"

/* A byte that cannot start a field, or end one, which needs no cleaning. */
static bool
is_suspect(char c)
{
	return (unsigned char)c <= '"';
}

static bool
split_plain(Fields *split, Str line)
{
	const char *end = str_end(line);
	for (const char *start = line.ptr;;) {
		const char *tab = memchr(start, '\t', (size_t)(end - start));
		Str field = str_between(start, tab ? tab : end);
		if (field.len && (is_suspect(start[0]) || is_suspect(start[field.len - 1])))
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

/* Makes what BUF holds from START on a valid value. */
static Str
clean_value(Buf *buf, size_t start)
{
	for (size_t i = start; i < buf->len; i++)
		if (buf->ptr[i] == '\t' || buf->ptr[i] == '\r')
			buf->ptr[i] = ' ';
	Str value = str_trim(str_skip(buf_str(buf), start));
	if (str_starts(value, STR("\"")))
		buf->ptr[value.ptr - buf->ptr] = '\'';
	return value;
}

static bool
split_messy(Fields *split, Str line, char separator)
{
	Buf *unquoted = &split->unquoted;
	unquoted->len = 0;
	buf_reserve(unquoted, line.len); /* so that earlier fields do not move */
	for (bool more = true; more;) {
		size_t start = unquoted->len;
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
