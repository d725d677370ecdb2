/* LLVM's instructions by name. Those that no analysis tells apart are numbered after these. */
#ifndef IR_OPCODE_H
#define IR_OPCODE_H

#include "base/str.h"

typedef enum {
	/* These end a block. */
	OP_RET,
	OP_BR,
	OP_SWITCH,
	OP_RESUME,
	OP_UNREACHABLE,
	OP_INVOKE,

	OP_CALL,
	OP_ALLOCA,
	OP_LOAD,
	OP_STORE,
	OP_GETELEMENTPTR,
	OP_LANDINGPAD,
	OP_CLEANUPPAD,
	OP_CATCHSWITCH,
	OP_ATOMICRMW,
	OP_CMPXCHG,
	OP_FENCE,
	OP_PHI,
	OP_SELECT,
	OP_ICMP,
	OP_ADD,
	OP_SUB,
	OP_MUL,
	OP_AND,
	OP_OR,
	OP_XOR,
	OP_ZEXT,
	OP_TRUNC,

	OPCODE_COUNT = 66
} Opcode;

/* OPCODE_COUNT if WORD names none. */
Opcode opcode_find(Str word);
Str opcode_name(Opcode opcode);

#endif
