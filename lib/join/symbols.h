/* From the path in a row to its symbol: the movable item that the path belongs to. */
#ifndef JOIN_SYMBOLS_H
#define JOIN_SYMBOLS_H

#include "join/names.h"

typedef struct {
	Names *names;  /* null if there are none */
	bool own_only; /* what NAMES does not list goes to the crate itself */
	/* The rest is private. */
	Interner seen; /* a crate and a path, as asked */
	StrList answers;
	Arena arena;
	Buf key, path;
} Symbolizer;

/*
 * The symbol of PATH, which lives as long as SYMBOLIZER. NAMES, the row's crate, may be null. ITEM,
 * if not empty, is the mono item that PATH was made from, which says more.
 */
Str symbol_of(Symbolizer *symbolizer, CrateNames *names, Str path, Str item);

#endif
