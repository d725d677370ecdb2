/*
 * Changing one thing in a TOML text, in the style that it has. All else stays byte for byte. Each
 * function returns the new text; a VALUE is TOML as it is to be written.
 */
#ifndef BASE_TOML_EDIT_H
#define BASE_TOML_EDIT_H

#include "base/toml.h"

/* Where a table must be made, so many of the parts go in its [header], and the rest before the =.
 */
typedef struct {
	StrList parts;
	size_t in_header;
} TomlPath;

/* From a key such as profile.dev.package."*".debug. All but its last part go in a header. */
TomlPath toml_path(Str key);
TomlPath toml_path_to(TomlPath table, Str part);
/* Null if there is nothing at PATH. */
const Toml *toml_at(const Toml *document, TomlPath path);

/* TEXT as a string value. */
Str toml_quote(Str text);

/* PATH may not lead through a value, nor name a table other than an inline one. */
Str toml_set(Str text, TomlPath path, Str value);
/* Removes a value or a whole table, if it is there. */
Str toml_unset(Str text, TomlPath path);
/* The same, and then each table above it that is left empty, but for the first KEPT parts. */
Str toml_prune(Str text, TomlPath path, size_t kept);

/* These two take an array of strings. The first makes it, if need be. */
Str toml_include(Str text, TomlPath path, Str element);
Str toml_exclude(Str text, TomlPath path, Str element);

/* The line end that TEXT uses. */
const char *line_end_of(Str text);

#endif
