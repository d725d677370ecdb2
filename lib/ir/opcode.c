#include "ir/opcode.h"

#include "base/intern.h"

static const char names[] =
    "ret br switch resume unreachable invoke call alloca load store getelementptr landingpad "
    "cleanuppad catchswitch atomicrmw cmpxchg fence phi select icmp add sub mul and or xor zext "
    "trunc indirectbr callbr catchret cleanupret catchpad fneg fadd fsub fmul fdiv frem fcmp udiv "
    "sdiv urem srem shl lshr ashr extractelement insertelement shufflevector extractvalue "
    "insertvalue sext fptrunc fpext fptoui fptosi uitofp sitofp ptrtoint ptrtoaddr inttoptr "
    "bitcast addrspacecast freeze va_arg";

static const Interner *
opcodes(void)
{
	static Interner table;
	if (!intern_count(&table))
		for (Str rest = str_from(names); rest.len;)
			intern(&table, str_cut(&rest, ' '));
	return &table;
}

Opcode
opcode_find(Str word)
{
	Id id = intern_find(opcodes(), word);
	return id == NO_ID ? OPCODE_COUNT : (Opcode)id;
}

Str
opcode_name(Opcode opcode)
{
	return intern_key(opcodes(), opcode);
}
