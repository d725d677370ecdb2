/* Types from rustc's Debug output, rewritten as a person would write them. */
#ifndef RUST_TYPE_TEXT_H
#define RUST_TYPE_TEXT_H

#include "base/buf.h"

/* Appends TYPE in Rust's syntax: &'^0 [T/#1; 3_usize] is &[T; 3], and what has no name is _. */
void type_from_debug(Buf *out, Str type);

/* Appends TYPE with each path cut down to its last name, and without the default allocator. */
void type_shorten(Buf *out, Str type);

/* Removes from *REST everything up to the end of its next path, and returns that path. */
Str type_next_path(Str *rest);

bool type_is_primitive(Str name);

#endif
