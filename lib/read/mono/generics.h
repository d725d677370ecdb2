/*
 * The generic definitions in rustc's -Zdump-mono-stats, and the one that an instance comes from. An
 * instance alone does not show it: <&Foo as Debug>::fmt is an instance of <&T as Debug>::fmt.
 */
#ifndef MONO_GENERICS_H
#define MONO_GENERICS_H

#include "read/rust/patterns.h"

typedef struct {
	Str name;
	int64_t size; /* MIR statements and blocks */
} Generic;

typedef struct {
	VEC(Generic) list;
	Patterns patterns;
	Arena arena;
	Buf key;
} Generics;

/* PATH is the JSON form, which is an empty file for a crate without mono items. */
Generics generics_load(const char *path);

/* Null if none fits, as for a shim. */
const Generic *generics_find(Generics *generics, Str item);

#endif
