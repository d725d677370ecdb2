/* Writing tables: put each field of a row, end the row, and close the writer after the last. */
#ifndef TABLE_WRITER_H
#define TABLE_WRITER_H

#include "base/number.h"
#include "base/text/plain.h"

/* {0} writes to no file: its rows stay pending. */
typedef struct {
	Buf pending; /* each field is followed by a tab, until the row ends */
	int fd;
	const char *name;
	bool is_terminal;
} TableWriter;

TableWriter writer_stdout(void);
TableWriter writer_create(const char *path);
/* Writes what is pending, so that the descriptor can be written to directly. */
void writer_flush(TableWriter *out);
void writer_close(TableWriter *out);

/* A value that came from a table, or is otherwise known to be valid. */
static inline void
put_field(TableWriter *out, Str value)
{
	buf_add(&out->pending, value);
	buf_add_char(&out->pending, '\t');
}

/*
 * Any text. Control characters become spaces, a leading double quote becomes a single one, and a
 * formula gets one before it.
 */
void put_text(TableWriter *out, Str text);

/* The same for a relative path, which gets "./" instead, and so still names its file. */
void put_file(TableWriter *out, Str path);

/* UNKNOWN, or a real that is not finite, leaves the field empty. */
void put_time(TableWriter *out, Nanos time);
void put_count(TableWriter *out, int64_t count);
void put_real(TableWriter *out, double real);

/* One field, with spaces between the times. */
void put_times(TableWriter *out, const Nanos *times, size_t count);

void end_row(TableWriter *out);

/* A whole row of the comma-separated NAMES. */
void put_header(TableWriter *out, const char *names);

#endif
