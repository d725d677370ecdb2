/* The modules and items that one Rust source file declares. Macros are not expanded. */
#ifndef SOURCE_SCAN_H
#define SOURCE_SCAN_H

#include "base/str.h"

typedef enum {
	DECLARES_ITEM, /* fn, struct, enum, union, trait, type, const or static */
	DECLARES_IMPL,
	DECLARES_MACRO,
	DECLARES_MODULE, /* mod name; */
	OPENS_MODULE,    /* mod name { */
	CLOSES_MODULE,
	INCLUDES_FILE,
	NAMES_PATH, /* #[path = "name"], for the next module */
} DeclarationKind;

/* Its texts point into the source. */
typedef struct {
	DeclarationKind kind;
	Str name;
	Str before;  /* the source since the declaration before, which holds this one's attributes */
	Str text;    /* from its keyword to its end */
	size_t line; /* of that keyword */
} Declaration;

typedef VEC(Declaration) Declarations;

/*
 * In order. What stands in a macro's call counts; what is in a body or a macro's definition does
 * not.
 */
Declarations scan_source(Str source);

#endif
