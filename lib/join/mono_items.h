/* A table of mono items, indexed by CGU and by the names that LLVM has for them. */
#ifndef JOIN_MONO_ITEMS_H
#define JOIN_MONO_ITEMS_H

#include "base/intern.h"
#include "base/table/reader.h"

typedef struct {
	const Table *table;
	Column unit, item, def, cgu, weight; /* unit and weight may be NO_COLUMN */
	bool is_spelled_alike; /* the caller's: LLVM's names are spelled as the items are */
	/* The rest is private. */
	Interner keys;
	VEC(IdList) lists;
	bool knows_functions;
	Buf key, text, def_text;
} MonoItems;

MonoItems mono_index(const Table *table, Column unit, Column weight);

/* Rows of the table, or null if there are none. The list is valid until the next call. */
const IdList *mono_in_cgu(MonoItems *items, Str unit, Str cgu);

/* The same for the item that LLVM calls FUNCTION: its copy in CGU, or else one in any CGU. */
const IdList *mono_of_function(MonoItems *items, Str unit, Str cgu, Str function);

#endif
