/* The tables that llparse(1) makes of IR. Each writes its header and all its rows. */
#ifndef IR_TABLES_H
#define IR_TABLES_H

#include "base/file.h"
#include "read/ir/output.h"
#include "read/ir/weights.h"

void write_functions(Paths inputs, const WeightTables *weights, Output *out);
void write_calls(Paths inputs, Output *out);

/* Counts lines and reads no instructions, which takes a fraction of the time. */
void write_lines(Paths inputs, Output *out);

#endif
