#include "base/str.h"

#include <ctype.h>
#include <strings.h>

int
str_compare(Str a, Str b)
{
	int order = a.len && b.len ? memcmp(a.ptr, b.ptr, MIN(a.len, b.len)) : 0;
	return order ? order : COMPARE(a.len, b.len);
}

bool
str_equal_nocase(Str a, Str b)
{
	return a.len == b.len && (str_equal(a, b) || strncasecmp(a.ptr, b.ptr, a.len) == 0);
}

const char *
str_find(Str text, Str needle)
{
	while (text.len >= needle.len) {
		const char *at = memchr(text.ptr, needle.ptr[0], text.len - needle.len + 1);
		if (!at || memcmp(at, needle.ptr, needle.len) == 0)
			return at;
		text = str_between(at + 1, str_end(text));
	}
	return NULL;
}

const char *
str_find_last(Str text, Str needle)
{
	for (size_t end = text.len; end >= needle.len; end--) {
		const char *at = text.ptr + end - needle.len;
		if (*at == needle.ptr[0] && memcmp(at, needle.ptr, needle.len) == 0)
			return at;
	}
	return NULL;
}

Str
str_cut(Str *rest, char separator)
{
	const char *at = rest->len ? memchr(rest->ptr, separator, rest->len) : NULL;
	Str head = at ? str_between(rest->ptr, at) : *rest;
	*rest = str_skip(*rest, at ? head.len + 1 : head.len);
	return head;
}

StrList
str_split(Str text, char separator)
{
	StrList parts = {0};
	while (text.len)
		VEC_PUSH(parts, str_cut(&text, separator));
	return parts;
}

Str
str_trim(Str text)
{
	while (text.len && isspace((unsigned char)text.ptr[0]))
		text = str_skip(text, 1);
	while (text.len && isspace((unsigned char)text.ptr[text.len - 1]))
		text.len--;
	return text;
}

Str
str_copy(Arena *arena, Str text)
{
	char *copy = arena_alloc(arena, text.len + 1);
	if (text.len)
		memcpy(copy, text.ptr, text.len);
	copy[text.len] = '\0';
	return (Str){copy, text.len};
}

Str
str_after(Str text, Str mark)
{
	const char *found = str_find(text, mark);
	return found ? str_between(found + mark.len, str_end(text)) : STR("");
}

bool
str_is_listed(Str word, const char *words)
{
	for (const char *at = words; word.len && (at = strchr(at, word.ptr[0])) && *at; at++)
		if ((at == words || at[-1] == ' ') && strcspn(at, " ") == word.len &&
		    memcmp(at, word.ptr, word.len) == 0)
			return true;
	return false;
}

bool
str_list_has(Str list, Str name)
{
	while (list.len)
		if (str_equal(str_trim(str_cut(&list, ',')), name))
			return true;
	return false;
}

int
compare_strs(const void *a, const void *b)
{
	return str_compare(*(const Str *)a, *(const Str *)b);
}
