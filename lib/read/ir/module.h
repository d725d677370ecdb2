/*
 * One module of LLVM's text IR, cut down to what sizes, calls and control flow need.
 * Types are not kept, and everything that refers to something else does so by its index.
 */
#ifndef IR_MODULE_H
#define IR_MODULE_H

#include "base/intern.h"
#include "read/ir/opcode.h"

typedef enum {
	OPERAND_PARAMETER, /* by position */
	OPERAND_RESULT,    /* of the instruction with this index */
	OPERAND_BLOCK,
	OPERAND_GLOBAL,
	OPERAND_INTEGER,  /* of up to nine digits, not negative; false and null are 0 */
	OPERAND_CONSTANT, /* any other, or a type that stands alone */
} OperandKind;

typedef struct {
	OperandKind kind;
	Id index; /* or an integer's value */
} Operand;

typedef enum { IF_EQUAL, IF_UNEQUAL, IF_LESS, IF_AT_MOST, IF_GREATER, IF_AT_LEAST } Predicate;

/* Operands are in the order written. A call's are its arguments, then any blocks. */
typedef struct {
	uint8_t opcode;
	uint8_t predicate; /* of an icmp */
	uint16_t argument_count;
	uint32_t first_operand, operand_count;
	Id callee; /* a global; NO_ID unless this is a direct call */
	Id note;   /* a call's attribute group or a branch's !prof node, by number; or NO_ID */
} Instruction;

typedef struct {
	uint32_t first, end; /* instructions; never empty */
} Block;

typedef struct {
	Id global;
	uint32_t lines; /* as is_counted_line counts them */
	uint32_t parameter_count, block_count, instruction_count;
	const Block *blocks; /* the entry comes first */
	const Instruction *instructions;
	const Operand *operands;
} Function;

typedef enum {
	ATTRIBUTE_ALWAYSINLINE = 1 << 0,
	ATTRIBUTE_INLINEHINT = 1 << 1,
	ATTRIBUTE_NOINLINE = 1 << 2,
	ATTRIBUTE_COLD = 1 << 3,
	ATTRIBUTE_NORETURN = 1 << 4,
	ATTRIBUTE_OPTSIZE = 1 << 5,
	ATTRIBUTE_MINSIZE = 1 << 6,
	ATTRIBUTE_NOUNWIND = 1 << 7,
} Attribute;

typedef struct {
	Id function;        /* NO_ID unless the module defines it as one */
	Id attribute_group; /* or NO_ID */
	bool is_local;      /* no other module can name it */
	/* Functions and nameless constants have a shape: a hash of their text without its names. */
	bool has_shape;
	uint64_t shape;
	uint32_t first_mention, mention_count; /* the globals that its text names, in order */
} Global;

typedef struct {
	const char *file;
	bool is_nvptx;
	bool is_optimised; /* it has tail calls, which rustc leaves to LLVM to mark */
	Interner symbols;  /* by global */
	VEC(Global) globals;
	VEC(Function) functions; /* in the order defined */
	IdList mentions;
	IdList attribute_groups; /* by number: a set of Attribute */
	Interner weight_nodes;   /* the numbers of the branch_weights nodes */
	StrList branch_weights;  /* by the ids of those: ", i32 1, i32 2000}" */
	Arena arena;
} Module;

/* Adds the global if it is new. */
Id module_global(Module *module, Str symbol);
/* The empty text if there is no such node. */
Str module_branch_weights(const Module *module, Id number);
void module_free(Module *module);

static inline unsigned
group_attributes(const Module *module, Id group)
{
	return group < module->attribute_groups.count ? module->attribute_groups.items[group] : 0;
}

static inline unsigned
global_attributes(const Module *module, Id global)
{
	return global == NO_ID
	           ? 0
	           : group_attributes(module, module->globals.items[global].attribute_group);
}

static inline bool
is_call(const Instruction *instruction)
{
	return instruction->opcode == OP_CALL || instruction->opcode == OP_INVOKE;
}

/* Those of the call itself, and of its callee. */
static inline unsigned
call_attributes(const Module *module, const Instruction *call)
{
	return group_attributes(module, call->note) | global_attributes(module, call->callee);
}

static inline bool
is_intrinsic(const Module *module, Id global)
{
	return global != NO_ID && str_starts(intern_key(&module->symbols, global), STR("llvm."));
}

static inline const Operand *
operands_of(const Function *function, const Instruction *instruction)
{
	return function->operands + instruction->first_operand;
}

static inline const Instruction *
terminator_of(const Function *function, Id block)
{
	return &function->instructions[function->blocks[block].end - 1];
}

#endif
