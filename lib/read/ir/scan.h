/*
 * The operands of IR text, and its shape: the same text with each local name replaced by its order
 * of appearance, each named type by its layout, and no globals' names, metadata or attribute
 * groups. Call scan_begin for each definition, then scan_text for each of its lines.
 */
#ifndef IR_SCAN_H
#define IR_SCAN_H

#include "base/buf.h"
#include "read/ir/module.h"

/* Until its function ends, a local's operand is a RESULT whose index is that of its value. */
typedef struct {
	Module *module;
	Buf shape;
	VEC(Operand) operands;
	VEC(Operand) values; /* what each local name stands for, in order of appearance */
	/* The rest is private. */
	Interner names; /* after a %: locals recur in every function, so all share one table */
	VEC(struct ScannedName) meanings;
	uint32_t definition;
} Scanner;

void scan_begin(Scanner *scanner);
/* Adds TEXT's operands, and sets what it says of INSTRUCTION, whose opcode must be set. */
void scan_text(Scanner *scanner, Str text, Instruction *instruction, Place place);
/* The value that the local NAME stands for, which is added to the shape. */
Id scan_local(Scanner *scanner, Str name);
/* Gives GLOBAL the shape and mentions scanned since FIRST_MENTION. */
void scan_end(Scanner *scanner, Id global, size_t first_mention);

/* Takes a line "%name = type ...". Types must come before the code that uses them. */
void scan_type(Scanner *scanner, Str line, Place place);

void scan_free(Scanner *scanner);

#endif
