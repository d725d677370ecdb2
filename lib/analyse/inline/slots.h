/*
 * The memory that LLVM can turn into registers. A slot is a stack allocation, or what a parameter
 * points to; it escapes once its address is used for more than loads and stores at fixed offsets.
 */
#ifndef INLINE_SLOTS_H
#define INLINE_SLOTS_H

#include "read/ir/module.h"

/* The parameters' slots come first, in order. */
typedef struct {
	size_t count;
	Id *of_result; /* by instruction: the slot that its result points into, or NO_ID */
	bool *escapes; /* by slot; being passed to a function that the module defines is left open */
	Id *forwarded; /* by instruction: for a load, the one store to its slot, or NO_ID */
} Slots;

/* ORDER is from block_order. */
Slots slots_find(const Module *module, const Function *function, IdList order);
void slots_free(Slots *slots);

static inline Id
slot_of(const Slots *slots, Operand operand)
{
	if (operand.kind == OPERAND_RESULT)
		return slots->of_result[operand.index];
	return operand.kind == OPERAND_PARAMETER ? operand.index : NO_ID;
}

/* The operands of an instruction that are addresses which it reads or writes. */
typedef struct {
	uint32_t first, end;
} Addresses;

Addresses addresses_of(const Module *module, const Instruction *instruction);

#endif
