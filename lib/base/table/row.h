/* A table's header and rows: columns by name, and fields by type. Bad fields are fatal. */
#ifndef TABLE_ROW_H
#define TABLE_ROW_H

#include "base/number.h"

/* A position in a header. The field of NO_COLUMN is empty in every row. */
typedef size_t Column;

#define NO_COLUMN SIZE_MAX

typedef struct {
	StrList names; /* in lower case */
	Place place;
} Header;

typedef struct {
	const Header *header;
	Str *fields; /* one for each column */
	Place place;
} Row;

/* NO_COLUMN if HEADER lacks NAME. */
Column header_find(const Header *header, Str name);
Column header_need(const Header *header, Str name);

typedef VEC(Column) Columns;

Columns header_need_all(const Header *header, StrList names);

/* The fields of COLUMNS, each followed by a tab. They live in KEY until it next changes. */
Str row_key(Buf *key, const Row *row, Columns columns);

static inline Str
row_text(const Row *row, Column column)
{
	return column == NO_COLUMN ? STR("") : row->fields[column];
}

/* A copy that outlives the reader's next row. Each field ends in a NUL. */
Row row_copy(Arena *arena, const Row *row);

/* A field that must not be empty. */
Str row_name(const Row *row, Column column);

/* These three give UNKNOWN for an empty field. Only the first may be negative. */
int64_t row_millionths(const Row *row, Column column);
Nanos row_time(const Row *row, Column column);
int64_t row_count(const Row *row, Column column);

/* A table's times may add up to ten years, which leaves sums and products ample room. */
#define MAX_TOTAL_TIME ((Nanos)3650 * 24 * 3600 * NANOS_PER_SECOND)

/* A time, or 0 for an empty field, which is also added to *TOTAL. Past the limit that is fatal. */
Nanos row_summand(const Row *row, Column column, Nanos *total);

/* By name, for tables that are small: a column that is not there has empty fields. */
Column column_of(const Row *row, const char *name);
Str text_in(const Row *row, const char *column);
Nanos time_in(const Row *row, const char *column);
int64_t count_in(const Row *row, const char *column);

/* Which of NAMES the field is, in any letter case. */
size_t row_choice(const Row *row, Column column, const char *const *names, size_t count);

/* Ends with "file:line: COLUMN 'VALUE' FAULT". */
_Noreturn void row_refuse(const Row *row, Column column, const char *fault);

#endif
