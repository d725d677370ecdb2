/*
 * Finding the parts of a path or type as rustc prints it. Brackets nest; the > of an arrow and
 * whatever is in a character or string constant do not count. Unbalanced text is one part.
 */
#ifndef RUST_SYNTAX_H
#define RUST_SYNTAX_H

#include "base/str.h"

#define PATH_SEPARATOR STR("::")

/* The length of TEXT's first token: a word, a lifetime, a constant, an arrow, or one byte. */
size_t token_length(Str text);

/* The same, but a bracket takes everything up to its mate. */
size_t tree_length(Str text);

/* What is between the bracket that starts TEXT and its mate. */
Str inside_brackets(Str text);

/* Removes the text up to the first SEPARATOR outside brackets, or all of it, and returns it. */
Str cut_part(Str *rest, Str separator);

/* The type that starts TEXT, up to a comma, a semicolon, " as " or a closing bracket. */
Str first_type(Str text);

/* The leading word of TEXT, without the r# of a raw identifier. */
Str first_word(Str text);

/* "Vec" for std::vec::Vec<u8>. */
Str last_name(Str path);

#endif
