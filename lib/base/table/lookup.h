/* Adding columns to a table from another, by key. */
#ifndef TABLE_LOOKUP_H
#define TABLE_LOOKUP_H

#include "base/table/reader.h"

typedef struct {
	StrList keys;      /* each NAME, or NAME=OTHER where the other table calls it OTHER */
	StrList columns;   /* each NAME, or NEW=OTHER */
	const char *other; /* the file */
} LookupRequest;

/*
 * Writes INPUTS to stdout with the columns of the last row of that key, or empty if there is none.
 */
void look_up(Paths inputs, const LookupRequest *request);

#endif
