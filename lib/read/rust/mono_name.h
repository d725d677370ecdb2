/*
 * Names as MONO_ITEM lines spell them. There is no crate before the crate's own items, and an impl
 * shows as its header: a::Foo::<u8>::go, <a::Foo as b::Tr>::val or b::<impl Tr for u8>::val.
 */
#ifndef RUST_MONO_NAME_H
#define RUST_MONO_NAME_H

#include "base/buf.h"

/* Appends ITEM without generic arguments and closures. */
void mono_definition(Buf *out, Str item);

/* Appends a definition as a person would say it: BTreeMap::insert, or serde_json::from_str. */
void add_spoken_name(Buf *out, Str def);

static inline bool
item_is_closure(Str item)
{
	return str_ends(item, STR("}"));
}

typedef struct {
	Str scope; /* the path before an <impl ..>; empty before <Type as Trait> */
	Str self_type;
	Str trait; /* empty in an inherent impl */
	Str rest;  /* the member, and what follows it */
} ImplPath;

/* Splits ITEM at its first impl header. False if it shows none, as in a::Foo::go. */
bool mono_impl_path(Str item, ImplPath *path);

/* The type that ITEM drops, if it is drop glue; else empty. */
Str mono_dropped_type(Str item);

/* The function that the type of a closure, an async body or a function names; else empty. */
Str mono_function_of_type(Str type);

#endif
