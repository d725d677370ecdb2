#ifndef LOAD_DETAILS_H
#define LOAD_DETAILS_H

/* A recording's names.tsv: how each symbol is written. */

#include "load/codebase.h"
#include "read/source/items.h"

typedef struct SymbolDetails {
	uint32_t members; /* of an impl */
	uint32_t line;    /* 0 if unknown */
	Shape shape;
	uint32_t shape_size;
} SymbolDetails;

/* By symbol. */
const SymbolDetails *details_of(Recording *recording);

/* Appends a symbol's title, and its file and line as far as they are known. */
void add_title_and_place(Buf *out, Recording *recording, Id symbol);

#endif
