/* A command line or an environment as a list of C strings, and the options that stand in it. */
#ifndef BASE_WORDS_H
#define BASE_WORDS_H

#include "base/str.h"

typedef VEC(const char *) Words;

/* Adds the words of LIST, which ends with a null. */
void words_add(Words *words, const char *const *list);
#define WORDS_ADD(words, ...) words_add(words, (const char *const[]){__VA_ARGS__, NULL})
/* Adds those of MORE from position START up to END. */
void words_add_range(Words *words, Words more, size_t start, size_t end);

/* For a list that owns its strings. */
void words_free(Words *words);

bool words_have(Words words, const char *word);

/*
 * OPTION is like "--emit", or like "-Cincremental" for a setting of -C or -Z. Each is recognised
 * with its value joined or apart. A setting without a value has the empty one.
 */

/* Every value that OPTION has. */
Words option_values(Words words, const char *option);
/* The last of them, which is the one that counts; null if there is none. */
const char *option_value(Words words, const char *option);
void option_remove(Words *words, const char *option);

/* The value of NAME in an environment; null if it is not set. */
const char *words_lookup(Words environment, const char *name);

#endif
