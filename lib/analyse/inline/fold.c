#include "analyse/inline/fold.h"

#include <stdlib.h>

#define SOME_CONSTANT ((Operand){OPERAND_CONSTANT, 0})
#define ANY_TARGET SIZE_MAX

Operand
folded(const Folding *folding, Operand operand)
{
	if (operand.kind == OPERAND_RESULT)
		return folding->values[operand.index];
	if (operand.kind == OPERAND_PARAMETER && folding->arguments &&
	    is_constant(folding->arguments[operand.index]))
		return folding->arguments[operand.index];
	return operand;
}

static bool
compare(Predicate predicate, int64_t a, int64_t b)
{
	const bool answers[] = {a == b, a != b, (a < b), a <= b, (a > b), a >= b};
	return predicate < COUNT_OF(answers) && answers[predicate];
}

/* Widths are not known, so a result is exact only where it fits a signed byte or cannot grow. */
static Operand
compute(const Instruction *instruction, int64_t a, int64_t b)
{
	int64_t result = -1;
	switch (instruction->opcode) {
	case OP_ICMP:
		return (Operand){OPERAND_INTEGER, compare(instruction->predicate, a, b)};
	case OP_ZEXT:
		return (Operand){OPERAND_INTEGER, (Id)a};
	case OP_AND:
		return (Operand){OPERAND_INTEGER, (Id)(a & b)};
	case OP_OR:
		return (Operand){OPERAND_INTEGER, (Id)(a | b)};
	case OP_XOR:
		return (Operand){OPERAND_INTEGER, (Id)(a ^ b)};
	case OP_TRUNC:
		result = a <= 1 ? a : -1;
		break;
	case OP_ADD:
		result = a + b;
		break;
	case OP_SUB:
		result = a - b;
		break;
	case OP_MUL:
		result = a * b;
		break;
	default:
		break;
	}
	return result >= 0 && result <= INT8_MAX ? (Operand){OPERAND_INTEGER, (Id)result}
	                                         : SOME_CONSTANT;
}

/* OWN is returned if the instruction's result is no constant. */
static Operand
evaluate(const Folding *folding, Operand own)
{
	const Function *function = folding->function;
	const Instruction *instruction = &function->instructions[own.index];
	const Operand *operands = operands_of(function, instruction);
	size_t count = instruction->operand_count;
	Operand chosen = own;
	if (folding->forwarded[own.index] != NO_ID) {
		const Instruction *store = &function->instructions[folding->forwarded[own.index]];
		chosen = folded(folding, *operands_of(function, store));
	} else if (instruction->opcode == OP_SELECT && count == 3) {
		Operand condition = folded(folding, operands[0]);
		if (condition.kind == OPERAND_INTEGER)
			chosen = folded(folding, operands[condition.index ? 1 : 2]);
	} else if (instruction->opcode > OP_SELECT && count) {
		for (size_t i = 0; i < count; i++)
			if (!is_constant(folded(folding, operands[i])))
				return own;
		Operand a = folded(folding, operands[0]);
		Operand b = folded(folding, operands[count - 1]);
		bool are_integers = a.kind == OPERAND_INTEGER && b.kind == OPERAND_INTEGER;
		chosen = are_integers ? compute(instruction, a.index, b.index) : SOME_CONSTANT;
	}
	return is_constant(chosen) ? chosen : own;
}

/* The position among its operands of the one block that the terminator LAST can go to, if any. */
static size_t
only_target(const Folding *folding, Id last)
{
	const Instruction *instruction = &folding->function->instructions[last];
	const Operand *operands = operands_of(folding->function, instruction);
	size_t count = instruction->operand_count;
	if (instruction->opcode == OP_INVOKE)
		return !folding->may_unwind[last] && count >= 2 ? count - 2 : ANY_TARGET;
	if (count < 2 || folded(folding, operands[0]).kind != OPERAND_INTEGER)
		return ANY_TARGET;
	Id value = folded(folding, operands[0]).index;
	if (instruction->opcode == OP_BR)
		return value ? 1 : count - 1;
	for (size_t i = 2; i + 1 < count; i += 2)
		if (operands[i].kind == OPERAND_INTEGER && operands[i].index == value)
			return i + 1;
	return instruction->opcode == OP_SWITCH ? 1 : ANY_TARGET;
}

static void
wake_successors(Folding *folding, Id block)
{
	const Function *function = folding->function;
	const Instruction *last = terminator_of(function, block);
	const Operand *operands = operands_of(function, last);
	size_t only = only_target(folding, function->blocks[block].end - 1);
	for (size_t i = 0; i < last->operand_count; i++)
		if (operands[i].kind == OPERAND_BLOCK && (only == ANY_TARGET || i == only))
			folding->is_live[operands[i].index] = true;
}

void
fold(Folding *folding, IdList order)
{
	const Function *function = folding->function;
	folding->values = xcalloc(function->instruction_count, sizeof *folding->values);
	folding->is_live = xcalloc(function->block_count, sizeof *folding->is_live);
	for (Id i = 0; i < function->instruction_count; i++)
		folding->values[i] = (Operand){OPERAND_RESULT, i};
	folding->is_live[0] = true;
	for (size_t at = 0; at < order.count; at++) {
		Id block = order.items[at];
		if (!folding->is_live[block])
			continue;
		for (Id i = function->blocks[block].first; i < function->blocks[block].end; i++)
			folding->values[i] = evaluate(folding, folding->values[i]);
		wake_successors(folding, block);
	}
}

bool
folds_away(const Folding *folding, Id instruction)
{
	int opcode = folding->function->instructions[instruction].opcode;
	if (opcode == OP_BR || opcode == OP_SWITCH)
		return only_target(folding, instruction) != ANY_TARGET;
	return is_constant(folding->values[instruction]);
}

void
folding_free(Folding *folding)
{
	free(folding->values);
	free(folding->is_live);
}
