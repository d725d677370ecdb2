/* Reading tables as cratetime-tables(5) describes them: row by row, or whole. */
#ifndef TABLE_READER_H
#define TABLE_READER_H

#include "base/file.h"
#include "base/table/row.h"
#include "base/table/split.h"
#include "base/table/totals.h"

typedef struct {
	Header header;
	Row row;
	/* The rest is private. */
	Paths unread;
	const char *needed;
	LineReader lines;
	char separator;
	uint64_t name_lengths; /* a bit for each, modulo 64: a quick test for a repeated header */
	Fields split;
	Totals totals;
	Arena arena;
} TableReader;

/* Reads PATHS as one table, which must have the comma-separated NEEDED columns. */
TableReader *table_open(Paths paths, const char *needed);
/* The next row, valid until the next call; null at the end, after which the header stays valid. */
const Row *table_next(TableReader *reader);

typedef struct {
	const Header *header;
	VEC(Row) rows;
} Table;

/* The rows that READER has not given yet; {0} if it is null. */
Table table_rest(TableReader *reader);

Table table_load(Paths paths, const char *needed);

#endif
