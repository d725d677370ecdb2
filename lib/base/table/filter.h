/*
 * A filter's output: the columns of its input, then its own. One of its own that the input has
 * already is replaced where it stands.
 */
#ifndef TABLE_FILTER_H
#define TABLE_FILTER_H

#include "base/table/row.h"
#include "base/table/writer.h"

typedef struct {
	TableWriter out;
	Header header;
	VEC(struct FilterField) fields; /* of the row being written */
} Filter;

Filter filter_open(const Header *input);
/* Declares a column of the filter's own. Call filter_put_header after the last. */
Column filter_column(Filter *filter, Str name);
void filter_put_header(Filter *filter);

/* Starts a row as a copy of INPUT, with added columns empty. It may be set and put many times. */
void filter_begin(Filter *filter, const Row *input);
/* VALUE must be valid in a table, and live until the row is put. */
void filter_set(Filter *filter, Column column, Str value);
/* These two take any text, as put_text and put_file do. */
void filter_set_text(Filter *filter, Column column, Str text);
void filter_set_file(Filter *filter, Column column, Str path);

void filter_set_time(Filter *filter, Column column, Nanos time);
void filter_set_count(Filter *filter, Column column, int64_t count);
void filter_set_real(Filter *filter, Column column, double real);
void filter_put(Filter *filter);

void filter_close(Filter *filter);

#endif
