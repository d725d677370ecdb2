/*
 * Instances of one generic that are the same code, and what keeping one of each would save.
 * Only those within a unit count, since each unit compiles its own.
 */
#ifndef GENERICS_MELD_H
#define GENERICS_MELD_H

#include "base/table/reader.h"
#include "base/table/writer.h"
#include "read/ir/backend_time.h"
#include "read/ir/code_sizes.h"

#define MELD_COLUMNS "function,def,instructions,hash"

typedef struct {
	const BackendTimes *times; /* null leaves the times unknown */
	const CodeSizes *sizes;    /* null has bytes estimated from instructions */
	bool total;                /* one row for all generics, instead of one for each */
} MeldRequest;

void write_melds(TableReader *functions, const MeldRequest *request, TableWriter *out);

/* How many instances of the generic DEF are the same code as another. */
int64_t count_spare(TableReader *functions, Str def);

#endif
