/*
 * A function's control flow, and how often each block is likely to run. The guesses are LLVM's
 * own: loops go round, and a path that ends in a panic or starts at a landing pad is not taken.
 */
#ifndef INLINE_FLOW_H
#define INLINE_FLOW_H

#include "read/ir/module.h"

/*
 * The blocks that the entry leads to, in reverse postorder: each before its successors, loops
 * apart.
 */
IdList block_order(const Function *function);

typedef struct {
	double frequency; /* for each call of the function */
	unsigned loop_depth;
	bool unwinds; /* only a landing pad leads here */
} BlockHeat;

/* By block; the caller frees the array. ORDER is from block_order, less any dead blocks. */
BlockHeat *block_heat(const Module *module, const Function *function, IdList order);

#endif
