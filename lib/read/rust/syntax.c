#include "read/rust/syntax.h"

static bool
opens(char c)
{
	return c == '<' || c == '(' || c == '[' || c == '{';
}

static bool
closes(char c)
{
	return c == '>' || c == ')' || c == ']' || c == '}';
}

static size_t
word_end(Str text, size_t at)
{
	while (at < text.len && is_word(text.ptr[at]))
		at++;
	return at;
}

static size_t
quoted_length(Str text)
{
	size_t at = 1;
	while (at < text.len && text.ptr[at] != text.ptr[0])
		at += text.ptr[at] == '\\' ? 2 : 1;
	return MIN(at + 1, text.len);
}

/* A character such as '>', or a lifetime: 'a, '_, and in rustc's Debug form '^0 or '{erased}. */
static size_t
apostrophe_length(Str text)
{
	if (text.len < 3 || text.ptr[1] == '\\' || text.ptr[2] == '\'')
		return text.len < 3 ? word_end(text, 1) : quoted_length(text);
	size_t end = word_end(text, is_word(text.ptr[1]) ? 1 : 2);
	bool is_closed = end < text.len && text.ptr[end] == (text.ptr[1] == '{' ? '}' : '\'');
	return end + is_closed;
}

size_t
token_length(Str text)
{
	if (!text.len)
		return 0;
	if (is_word(text.ptr[0]))
		return word_end(text, 1);
	if (text.ptr[0] == '\'')
		return apostrophe_length(text);
	if (text.ptr[0] == '"')
		return quoted_length(text);
	return str_starts(text, STR("->")) ? 2 : 1;
}

size_t
tree_length(Str text)
{
	size_t at = 0;
	size_t depth = 0;
	while (at < text.len) {
		char c = text.ptr[at];
		depth += opens(c);
		depth -= depth && closes(c);
		at += token_length(str_skip(text, at));
		if (!depth)
			break;
	}
	return at;
}

Str
inside_brackets(Str text)
{
	size_t len = tree_length(text);
	return len < 2 ? STR("") : (Str){text.ptr + 1, len - 2};
}

Str
cut_part(Str *rest, Str separator)
{
	Str part = *rest;
	while (rest->len && !(rest->ptr[0] == separator.ptr[0] && str_starts(*rest, separator)))
		*rest = str_skip(*rest, tree_length(*rest));
	part.len -= rest->len;
	str_eat(rest, separator);
	return part;
}

Str
first_type(Str text)
{
	Str rest = text;
	while (rest.len && rest.ptr[0] != ',' && rest.ptr[0] != ';' && !closes(rest.ptr[0]) &&
	       !str_starts(rest, STR(" as ")))
		rest = str_skip(rest, tree_length(rest));
	return (Str){text.ptr, text.len - rest.len};
}

Str
first_word(Str text)
{
	str_eat(&text, STR("r#"));
	return (Str){text.ptr, word_end(text, 0)};
}

Str
last_name(Str path)
{
	Str name = {0};
	while (path.len) {
		Str word = first_word(cut_part(&path, PATH_SEPARATOR));
		if (word.len)
			name = word;
	}
	return name;
}
