/*
 * A crate in a few hundred pieces, for the search to arrange. A block is a module as far as cycles
 * allow. Blocks form no cycle, and each is numbered after all that it needs.
 */
#ifndef SPLIT_BLOCKS_H
#define SPLIT_BLOCKS_H

#include "split/atoms.h"

enum { MAX_BLOCKS = 512 };

/* What to do where modules need one another. */
typedef enum {
	UNTIE_NEVER,    /* they make one block */
	UNTIE_UPWARD,   /* items of the lower join the upper module that they need */
	UNTIE_DOWNWARD, /* items of the upper join the lower module that needs them */
	UNTYING_COUNT
} Untying;

typedef struct {
	size_t count;
	Id *of_atom, *of_symbol;
	Id *of_module; /* the block that has most of it */
	Graph needs;
} Blocks;

Blocks blocks_form(const Atoms *atoms, Untying untying);
void blocks_free(Blocks *blocks);

#endif
