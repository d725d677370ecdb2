/* Text as a pointer and a length. A Str owns nothing and need not end in a NUL. */
#ifndef BASE_STR_H
#define BASE_STR_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#include "base/mem.h"

/* {0} is the empty text. */
typedef struct {
	const char *ptr;
	size_t len;
} Str;

typedef VEC(Str) StrList;

#define STR(literal) ((Str){"" literal, sizeof(literal) - 1})
#define BYTE_ORDER_MARK STR("\xef\xbb\xbf")

/* The two arguments of printf's "%.*s". */
#define STR_ARG(text) (int)(text).len, (text).len ? (text).ptr : ""

static inline Str
str_from(const char *text)
{
	return (Str){text, strlen(text)};
}

static inline Str
str_between(const char *start, const char *end)
{
	return (Str){start, (size_t)(end - start)};
}

static inline const char *
str_end(Str text)
{
	return text.len ? text.ptr + text.len : text.ptr;
}

/* TEXT without its first COUNT bytes, which it must have. */
static inline Str
str_skip(Str text, size_t count)
{
	return count ? (Str){text.ptr + count, text.len - count} : text;
}

static inline bool
str_starts(Str text, Str prefix)
{
	return text.len >= prefix.len && (!prefix.len || memcmp(text.ptr, prefix.ptr, prefix.len) == 0);
}

static inline bool
str_ends(Str text, Str suffix)
{
	return text.len >= suffix.len && str_starts(str_skip(text, text.len - suffix.len), suffix);
}

static inline bool
str_equal(Str a, Str b)
{
	return a.len == b.len && str_starts(a, b);
}

/* Removes PREFIX from *TEXT, if it starts so. */
static inline bool
str_eat(Str *text, Str prefix)
{
	if (!str_starts(*text, prefix))
		return false;
	*text = str_skip(*text, prefix.len);
	return true;
}

/* Removes SUFFIX from *TEXT, if it ends so. */
static inline bool
str_eat_end(Str *text, Str suffix)
{
	if (!str_ends(*text, suffix))
		return false;
	text->len -= suffix.len;
	return true;
}

static inline bool
is_digit(char c)
{
	return c >= '0' && c <= '9';
}

/* True for the bytes of an identifier, in any script. */
static inline bool
is_word(char c)
{
	return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || is_digit(c) || c == '_' || (c & 0x80);
}

/* Byte order, whatever the locale. */
int str_compare(Str a, Str b);
bool str_equal_nocase(Str a, Str b);

/* Where NEEDLE, which is not empty, first or last stands in TEXT, or null. */
const char *str_find(Str text, Str needle);
const char *str_find_last(Str text, Str needle);

/* Removes the text up to the first SEPARATOR, or all of it, from *REST and returns it. */
Str str_cut(Str *rest, char separator);
/* The parts between separators; none for the empty text. */
StrList str_split(Str text, char separator);
/* TEXT without blanks and line ends on either side. */
Str str_trim(Str text);

/* A copy in ARENA, followed by a NUL. */
Str str_copy(Arena *arena, Str text);

/* What follows the first MARK in TEXT; empty if there is none. */
Str str_after(Str text, Str mark);

/* Whether WORD is among the blank-separated WORDS. */
bool str_is_listed(Str word, const char *words);

/* Whether NAME is in a comma-separated LIST, which may have blanks around its commas. */
bool str_list_has(Str list, Str name);

/* For sort: Strs in byte order. */
int compare_strs(const void *a, const void *b);

#endif
