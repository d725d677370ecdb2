/* Taking one machine's folders out of a table, so that it is safe to share. */
#ifndef TABLE_SCRUB_H
#define TABLE_SCRUB_H

#include "base/table/reader.h"
#include "base/table/writer.h"

/* A path that starts with FOLDER and a slash gets ALIAS in place of both. */
typedef struct {
	Str folder, alias;
} Shortening;

/* Copies INPUT. Where several shortenings fit a path, the first is used. */
void scrub_table(TableReader *input, const Shortening *shortenings, size_t count, TableWriter *out);

#endif
