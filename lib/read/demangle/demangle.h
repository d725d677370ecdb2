/*
 * Rust's symbol names, legacy (_ZN...E) and v0 (_R...), in the spelling of rustc-demangle.
 * A name that nests over 500 deep, or would grow past a megabyte, counts as not mangled.
 */
#ifndef DEMANGLE_DEMANGLE_H
#define DEMANGLE_DEMANGLE_H

#include "base/buf.h"

typedef enum {
	DEMANGLE_HASHED, /* a::f::h0c21f1f1dcad6df1, or a[385e39f7ba2b02c6]::f::<u8> */
	DEMANGLE_PLAIN,  /* a::f, or a::f::<u8> */
	/*
	 * For definition.h: no suffix, legacy's .> as an arrow, and in v0 no generic arguments and each
	 * trait impl written module::<impl Trait for Type>.
	 */
	DEMANGLE_OUTLINE,
	DEMANGLE_HASHED_OUTLINE, /* the same, with the hashes of crates */
	/* Only a v0 name holds these two; a legacy one counts as not mangled. */
	DEMANGLE_DEFPATH, /* a[385e39f7ba2b02c6]::{{impl}}[2]::f: the definition, less any closures */
	DEMANGLE_MAKER,   /* b[9edf1a2b3c4d5e6f]: the crate that instantiated it, if that is said */
} DemangleStyle;

static inline bool
is_outline(DemangleStyle style)
{
	return style == DEMANGLE_OUTLINE || style == DEMANGLE_HASHED_OUTLINE;
}

typedef enum { MANGLING_NONE, MANGLING_LEGACY, MANGLING_V0 } Mangling;

/* Appends SYMBOL's readable name to OUT; SYMBOL as it is, if it is not one of Rust's. */
Mangling demangle(Buf *out, Str symbol, DemangleStyle style);

#endif
