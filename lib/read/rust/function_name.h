/*
 * A demangled function's name as its own crate would spell it: without hashes, and without that
 * crate before its own items. So core[c1f1]::mem::swap::<app[1f2e]::db::Row> is
 * core::mem::swap::<db::Row> in app. Mono items are spelled so too.
 */
#ifndef RUST_FUNCTION_NAME_H
#define RUST_FUNCTION_NAME_H

#include "base/buf.h"

/* The hash tells it from another crate of its name. Its first digits will do. */
typedef struct {
	Str name, hash;
} CrateId;

/* From text that starts like app[1f2e], or like app alone. */
CrateId crate_id_read(Str text);

/* Appends NAME with OWN written as REPLACEMENT, which is empty or ends in "::". */
void add_respelled(Buf *out, Str name, CrateId own, Str replacement);

/* Appends NAME without OWN. One of over 2,000 bytes is cut short, and ends in a hash of the whole.
 */
void add_function_name(Buf *out, Str name, CrateId own);

#endif
