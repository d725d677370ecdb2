#include "base/words.h"

#include <stdlib.h>

void
words_add(Words *words, const char *const *list)
{
	for (; *list; list++)
		VEC_PUSH(*words, *list);
}

void
words_add_range(Words *words, Words more, size_t start, size_t end)
{
	for (size_t i = start; i < end; i++)
		VEC_PUSH(*words, more.items[i]);
}

void
words_free(Words *words)
{
	for (size_t i = 0; i < words->count; i++)
		free((void *)words->items[i]);
	free(words->items);
	*words = (Words){0};
}

bool
words_have(Words words, const char *word)
{
	for (size_t i = 0; i < words.count; i++)
		if (strcmp(words.items[i], word) == 0)
			return true;
	return false;
}

/* What follows "NAME=" in WORD, or null. */
static const char *
assigned(const char *word, const char *name)
{
	size_t len = strlen(name);
	return strncmp(word, name, len) == 0 && word[len] == '=' ? word + len + 1 : NULL;
}

/* A setting of -C or -Z may stand without a value. */
static const char *
setting_value(const char *word, const char *name)
{
	return strcmp(word, name) == 0 ? "" : assigned(word, name);
}

/* How many words OPTION takes at position AT: 0 if it does not stand there. */
static size_t
match_option(Words words, size_t at, const char *option, const char **value)
{
	const char *word = words.items[at];
	const char *next = at + 1 < words.count ? words.items[at + 1] : NULL;
	bool is_setting = option[1] != '-';
	*value = is_setting ? setting_value(word, option) : assigned(word, option);
	if (*value)
		return 1;
	if (is_setting && next && strlen(word) == 2 && strncmp(word, option, 2) == 0)
		*value = setting_value(next, option + 2);
	else if (!is_setting && strcmp(word, option) == 0)
		*value = next;
	return *value ? 2 : 0;
}

Words
option_values(Words words, const char *option)
{
	Words values = {0};
	for (size_t at = 0; at < words.count;) {
		const char *value;
		size_t taken = match_option(words, at, option, &value);
		if (taken)
			VEC_PUSH(values, value);
		at += MAX(taken, 1);
	}
	return values;
}

const char *
option_value(Words words, const char *option)
{
	Words values = option_values(words, option);
	const char *last = values.count ? VEC_LAST(values) : NULL;
	free(values.items);
	return last;
}

void
option_remove(Words *words, const char *option)
{
	size_t kept = 0;
	for (size_t at = 0; at < words->count;) {
		const char *value;
		size_t taken = match_option(*words, at, option, &value);
		if (!taken)
			words->items[kept++] = words->items[at];
		at += MAX(taken, 1);
	}
	words->count = kept;
}

const char *
words_lookup(Words environment, const char *name)
{
	for (size_t i = 0; i < environment.count; i++) {
		const char *value = assigned(environment.items[i], name);
		if (value)
			return value;
	}
	return NULL;
}
