/* Choosing a table's rows and columns by name. */
#ifndef TABLE_SELECT_H
#define TABLE_SELECT_H

#include "base/table/reader.h"
#include "base/table/writer.h"

typedef struct {
	Str column, value;
	bool is_negated;
} Condition;

typedef struct {
	VEC(Condition) conditions; /* all must hold */
	StrList columns;           /* each NAME, or NEW=OLD; none keeps all */
	Str order;                 /* if not empty, a column to rank by */
	bool is_ascending;
	size_t top;
} Selection;

void select_table(Paths inputs, const Selection *selection, TableWriter *out);

/* Splits NEW=OLD; a plain NAME is both. */
void split_renaming(Str text, Str *new_name, Str *old_name);

#endif
