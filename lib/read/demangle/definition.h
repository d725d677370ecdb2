/*
 * The generic definition that a symbol is an instance of, spelled alike for both manglings:
 *
 *   alloc::vec::Vec::push                  <[_]>::iter
 *   <&_ as core::fmt::Debug>::fmt          <_ as core::convert::Into>::into
 *
 * Generic arguments, closures and shims are dropped, and a type parameter is _. A v0 name holds
 * the type that an impl was used for, not the one that it was written for, so there a blanket impl
 * is told by its module and trait, and one outside the standard library may be missed.
 */
#ifndef DEMANGLE_DEFINITION_H
#define DEMANGLE_DEFINITION_H

#include "read/rust/function_name.h"

/* Appends SYMBOL as it is, if it is not one of Rust's. */
void add_definition(Buf *out, Str symbol);
/* The same, as the crate OWN spells it. */
void add_local_definition(Buf *out, Str symbol, CrateId own);

/* The same from a function's name alone, which does not tell a trait's own method from an impl's.
 */
void add_definition_of_name(Buf *out, Str function);

#endif
