/* What an item's source says of it, beyond what a profile knows. */
#ifndef SOURCE_ITEMS_H
#define SOURCE_ITEMS_H

#include "base/buf.h"
#include "read/source/scan.h"

/* Ways of writing an item that are known to be slow to compile. */
typedef enum {
	SHAPE_PLAIN,
	SHAPE_MATCH,   /* its size is the arms */
	SHAPE_LITERAL, /* its size is the values */
	SHAPE_ALWAYS_INLINE,
	SHAPE_RECURSIVE, /* a macro that calls itself */
	SHAPE_COUNT
} Shape;

extern const char *const SHAPE_NAMES[SHAPE_COUNT];

typedef struct {
	size_t line;
	Shape shape;
	size_t size;
	Str derives; /* their last names, each followed by a space */
} SourceItem;

/* The derives live in ARENA. */
SourceItem describe_item(const Declaration *declaration, Arena *arena);

typedef struct {
	Str trait,
	    type; /* their last names, without arguments; the first is empty for an inherent impl */
} ImplNames;

/* TEXT starts with the keyword impl. */
ImplNames impl_names(Str text);

#endif
