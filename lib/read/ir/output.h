/* A table about functions, whose rows may all start with one unit's name. */
#ifndef IR_OUTPUT_H
#define IR_OUTPUT_H

#include "base/table/writer.h"

typedef struct {
	TableWriter table;
	const char *unit; /* null for no such column */
	Buf scratch;
} Output;

void output_header(Output *out, const char *names);
/* Starts a row, and returns where its other fields go. */
TableWriter *output_row(Output *out);

/* Fields for SYMBOL: its demangled name, and the generic definition of which it is an instance. */
void output_name(Output *out, Str symbol);
void output_definition(Output *out, Str symbol);

#endif
