/*
 * Which generic header an instance comes from: "&Foo as Debug" from "&T as Debug". A pattern is
 * filed under a key, such as the name of a method, and under the name of its type.
 */
#ifndef RUST_PATTERNS_H
#define RUST_PATTERNS_H

#include "base/buf.h"
#include "base/intern.h"

/* A type, and the arguments of the trait that it implements, if any, without their brackets. */
typedef struct {
	Str self_type, trait_args;
} ImplHeader;

typedef struct {
	/* If false, only _ matches any type; if true, so does a capitalised name without a path. */
	bool names_are_parameters;
	/* The rest is private. */
	Interner buckets;
	IdList newest; /* by bucket */
	VEC(struct Pattern) patterns;
	Buf key;
} Patterns;

/* HEADER's text must outlive PATTERNS. */
void patterns_add(Patterns *patterns, Str key, ImplHeader header, Id value);

typedef bool PatternTest(void *context, Id value);

/*
 * The value of the most specific pattern that matches and passes TEST, which may be null. NO_ID if
 * there is none. *IS_TIED says whether another is as specific.
 */
Id patterns_match(Patterns *patterns, Str key, ImplHeader header, PatternTest *test, void *context,
                  bool *is_tied);

/* The arguments of the last segment of PATH. */
Str generic_arguments(Str path);

#endif
