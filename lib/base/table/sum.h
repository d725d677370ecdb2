/* Sums of columns by key, exact to the millionth. */
#ifndef TABLE_SUM_H
#define TABLE_SUM_H

#include "base/table/reader.h"
#include "base/table/writer.h"

typedef struct {
	StrList keys;
	StrList summed;
	Str pivot;    /* if not empty, the one summed column is spread over this one's values */
	StrList kept; /* if any: the keys by which the rows past the top are summed, the others empty */
	size_t top;   /* the most rows to write */
} SumRequest;

/* Writes the keys and their sums, largest first. A sum of empty fields alone is empty. */
void sum_table(TableReader *input, const SumRequest *request, TableWriter *out);

#endif
