#include "read/ir/opcode.h"

#include "base/intern.h"

static const char names[] =
    "ret br switch resume unreachable invoke call alloca load store getelementptr landingpad "
    "cleanuppad catchswitch atomicrmw cmpxchg fence phi select icmp add sub mul and or xor zext "
    "trunc indirectbr callbr catchret cleanupret catchpad fneg fadd fsub fmul fdiv frem fcmp udiv "
    "sdiv urem srem shl lshr ashr extractelement insertelement shufflevector extractvalue "
    "insertvalue sext fptrunc fpext fptoui fptosi uitofp sitofp ptrtoint ptrtoaddr inttoptr "
    "bitcast addrspacecast freeze va_arg";

enum { SLOT_COUNT = 256 };

typedef struct {
	Str names[OPCODE_COUNT];
	uint8_t slots[SLOT_COUNT]; /* an opcode plus one; 0 if free */
} OpcodeTable;

static size_t
find_slot(const OpcodeTable *table, Str word)
{
	size_t at = hash_bytes(word) % SLOT_COUNT;
	while (table->slots[at] && !str_equal(table->names[table->slots[at] - 1], word))
		at = (at + 1) % SLOT_COUNT;
	return at;
}

static const OpcodeTable *
opcodes(void)
{
	static OpcodeTable table;
	if (table.names[0].len)
		return &table;
	Str rest = str_from(names);
	for (Opcode opcode = 0; opcode < OPCODE_COUNT; opcode++) {
		table.names[opcode] = str_cut(&rest, ' ');
		table.slots[find_slot(&table, table.names[opcode])] = (uint8_t)(opcode + 1);
	}
	return &table;
}

Opcode
opcode_find(Str word)
{
	const OpcodeTable *table = opcodes();
	uint8_t slot = table->slots[find_slot(table, word)];
	return slot ? (Opcode)(slot - 1) : OPCODE_COUNT;
}

Str
opcode_name(Opcode opcode)
{
	return opcodes()->names[opcode];
}
