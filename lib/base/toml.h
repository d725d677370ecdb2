#ifndef BASE_TOML_H
#define BASE_TOML_H

/*
 * TOML 1.1, read into a tree whose nodes know where they are written, so that a file can be edited
 * in place. Bad syntax, and nesting past TOML_MAX_DEPTH, are fatal. Numbers and dates are not
 * checked.
 */

#include "base/diag.h"
#include "base/str.h"

enum { TOML_MAX_DEPTH = 128 };

typedef enum {
	TOML_STRING,
	TOML_BARE, /* a number, a date, true or false */
	TOML_ARRAY,
	TOML_SECTIONS, /* the array that each [[header]] adds a table to */
	/* The rest are tables. */
	TOML_INLINE,
	TOML_SECTION, /* it has a [header], or is the document */
	TOML_IMPLIED, /* by the header of a table within it */
	TOML_DOTTED,  /* by a key such as serde.version */
} TomlType;

typedef struct Toml {
	TomlType type;
	Str key;     /* in its table, unescaped */
	Str text;    /* a string unescaped, or a bare value */
	Str written; /* the value in the source, or a section's header */
	Str entry;   /* from the start of its key to the end of its value; a section to its last one */
	struct Toml *first, *last, *next; /* its elements or members, and its next sibling */
} Toml;

/* The document. It points into TEXT, and lives until the program ends. */
const Toml *toml_parse(Str text, const char *file);

/* These take null for "absent", and a value of another type as absent, so lookups chain. */

const Toml *toml_find(const Toml *table, Str key);
const Toml *toml_get(const Toml *table, const char *key);
const Toml *toml_first(const Toml *table_or_array);
Str toml_text(const Toml *value);

static inline bool
toml_is_table(const Toml *value)
{
	return value && value->type >= TOML_INLINE;
}

#endif
