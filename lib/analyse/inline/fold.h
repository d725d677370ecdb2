/* Constant propagation in one pass over a function: what is known, and which blocks can run. */
#ifndef INLINE_FOLD_H
#define INLINE_FOLD_H

#include "read/ir/module.h"

typedef struct {
	const Function *function;
	const Operand *arguments; /* one for each parameter, or null if none is known */
	const Id *forwarded;      /* by instruction: the one store that a load reads, or NO_ID */
	const bool *may_unwind;   /* by instruction */
	/* The results. */
	Operand *values; /* by instruction: a constant, or else the instruction's own result */
	bool *is_live;   /* by block */
} Folding;

static inline bool
is_constant(Operand operand)
{
	return operand.kind >= OPERAND_GLOBAL;
}

/* ORDER is from block_order, less any blocks known to be dead. */
void fold(Folding *folding, IdList order);
/* What OPERAND is known to be. */
Operand folded(const Folding *folding, Operand operand);
/* Whether the instruction became a constant, or a branch with one way to go. */
bool folds_away(const Folding *folding, Id instruction);
void folding_free(Folding *folding);

#endif
