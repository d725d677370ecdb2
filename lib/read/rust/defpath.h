/*
 * DefPaths, such as app::db::{{impl}}[1]::query: where a definition stands in its crate. A leading
 * :: marks another crate where the name alone could be taken for something of this one.
 */
#ifndef RUST_DEFPATH_H
#define RUST_DEFPATH_H

#include "base/buf.h"

/* Appends PATH with {impl#2} written {{impl}}[2], and _#7 written _[7]. */
void defpath_respell(Buf *out, Str path);

/* Appends the path in "DefId(0:7 ~ app[1f2e]::db::{impl#1})", which starts TEXT. */
void defpath_from_debug(Buf *out, Str text);

Str defpath_crate(Str path);
/* Empty for a crate. */
Str defpath_parent(Str path);
Str defpath_last(Str path);

/*
 * The parent, or what is around it if that is an unnamed constant, where derives put their impls.
 */
Str defpath_module(Str path);

/* The prefix of PATH that is one segment longer than PREFIX; PATH at its end. */
Str defpath_extend(Str path, Str prefix);

/* Whether the last segment is {{impl}}, or _, with any number. */
bool defpath_is_impl(Str path);
bool defpath_is_unnamed_const(Str path);

bool defpath_is_standard(Str path);

/*
 * The movable item around PATH, as far as the path alone tells: closures and impls' members fold.
 */
Str defpath_item(Str path);

/* How a crate's own row is called where it stands among its symbols. */
#define CRATE_WIDE_TITLE STR("(crate-wide work)")

/* Appends how a person would look for a symbol: "db: impl Debug for Config", or else its path. */
void add_symbol_title(Buf *out, Str symbol, Str name);

#endif
