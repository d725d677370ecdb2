/* Searching a package's sources, whatever their cfg, for what no one build can show. */
#ifndef PATCH_MENTIONS_H
#define PATCH_MENTIONS_H

#include "base/words.h"

/* The Rust and Markdown files in FOLDER and below, outside other packages and target folders. */
Words source_files(Str folder);

/* The first of FILES that holds TEXT, or null. */
const char *first_holder(Words files, Str text);

typedef enum { MENTION_NONE, MENTION_IN_TESTS, MENTION_IN_CODE } Mention;

/*
 * How FILES, of the package in FOLDER, name the crate NAME. Examples, benchmarks and documentation
 * count as tests. *WHERE is the file that decides it.
 */
Mention find_mention(Str folder, Words files, Str name, const char **where);

#endif
