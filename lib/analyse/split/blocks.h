/*
 * A crate in a few hundred pieces, for the search to arrange. A block is a module as far as cycles
 * allow. Blocks form no cycle, and each is numbered after all that it needs.
 */
#ifndef SPLIT_BLOCKS_H
#define SPLIT_BLOCKS_H

#include "analyse/needs/atoms.h"

enum { MAX_BLOCKS = 512 };

/* No one way of cutting suits every crate, so the search tries each. */
typedef enum {
	BLOCKS_TOP_MODULES, /* modules that need one another make one block */
	BLOCKS_MODULES,     /* the same, at any depth */
	BLOCKS_UPWARD,      /* items of a lower module join the upper one that they need */
	BLOCKS_DOWNWARD,    /* items of an upper module join the lower one that needs them */
	BLOCK_RULES
} BlockRule;

typedef struct {
	size_t count;
	Id *of_atom, *of_symbol;
	Id *of_module; /* the block that has most of it */
	Graph needs;
} Blocks;

Blocks blocks_form(const Atoms *atoms, BlockRule rule);
void blocks_free(Blocks *blocks);

#endif
