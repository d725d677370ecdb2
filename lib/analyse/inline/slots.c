#include "analyse/inline/slots.h"

#include <stdlib.h>

#include "analyse/inline/fold.h"

#define MANY_WRITERS (NO_ID - 1)

Addresses
addresses_of(const Module *module, const Instruction *instruction)
{
	if (instruction->opcode == OP_LOAD || instruction->opcode == OP_STORE)
		return instruction->operand_count >= 2 ? (Addresses){1, 2} : (Addresses){0};
	if (instruction->callee == NO_ID || instruction->argument_count < 2)
		return (Addresses){0};
	Str name = intern_key(&module->symbols, instruction->callee);
	if (!str_eat(&name, STR("llvm.mem")))
		return (Addresses){0};
	return (Addresses){0, str_starts(name, STR("set")) ? 1 : 2};
}

static bool
has_fixed_offset(const Function *function, const Instruction *instruction)
{
	if (instruction->opcode != OP_GETELEMENTPTR || instruction->operand_count < 2)
		return false;
	for (size_t i = 2; i < instruction->operand_count; i++)
		if (!is_constant(operands_of(function, instruction)[i]))
			return false;
	return true;
}

static void
find_roots(Slots *slots, const Function *function, Block block)
{
	for (Id i = block.first; i < block.end; i++) {
		const Instruction *instruction = &function->instructions[i];
		if (instruction->opcode == OP_ALLOCA)
			slots->of_result[i] = (Id)slots->count++;
		else if (has_fixed_offset(function, instruction))
			slots->of_result[i] = slot_of(slots, operands_of(function, instruction)[1]);
	}
}

/* WRITERS, by slot, gets the one store to the slot's start, if nothing else may write it. */
static void
note_uses(Slots *slots, const Module *module, const Function *function, Id at, Id *writers)
{
	const Instruction *instruction = &function->instructions[at];
	Addresses addresses = addresses_of(module, instruction);
	if (is_intrinsic(module, instruction->callee) && !addresses.end)
		return;
	bool is_left_open = instruction->callee != NO_ID &&
	                    module->globals.items[instruction->callee].function != NO_ID;
	for (uint32_t i = 0; i < instruction->operand_count; i++) {
		Id slot = slot_of(slots, operands_of(function, instruction)[i]);
		if (slot == NO_ID)
			continue;
		bool is_address = i >= addresses.first && i < addresses.end;
		if (!is_address && !is_left_open && slots->of_result[at] != slot &&
		    instruction->opcode != OP_ICMP)
			slots->escapes[slot] = true;
		if (instruction->opcode != OP_LOAD)
			writers[slot] = is_address && instruction->opcode == OP_STORE && writers[slot] == NO_ID
			                    ? at
			                    : MANY_WRITERS;
	}
}

Slots
slots_find(const Module *module, const Function *function, IdList order)
{
	size_t count = function->instruction_count;
	Slots slots = {function->parameter_count, no_ids(count), NULL, no_ids(count)};
	for (size_t at = 0; at < order.count; at++)
		find_roots(&slots, function, function->blocks[order.items[at]]);
	slots.escapes = xcalloc(slots.count, sizeof *slots.escapes);
	Id *writers = no_ids(slots.count);
	for (size_t at = 0; at < order.count; at++) {
		Block block = function->blocks[order.items[at]];
		for (Id i = block.first; i < block.end; i++)
			note_uses(&slots, module, function, i, writers);
	}
	for (Id i = 0; i < count; i++) {
		const Instruction *load = &function->instructions[i];
		if (load->opcode != OP_LOAD || load->operand_count < 2)
			continue;
		Id slot = slot_of(&slots, operands_of(function, load)[1]);
		if (slot != NO_ID && slot >= function->parameter_count && writers[slot] < MANY_WRITERS)
			slots.forwarded[i] = writers[slot];
	}
	free(writers);
	return slots;
}

void
slots_free(Slots *slots)
{
	free(slots->of_result);
	free(slots->escapes);
	free(slots->forwarded);
}
