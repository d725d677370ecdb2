#include "base/table/writer.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"

enum { FLUSH_SIZE = 1 << 16 };

TableWriter
writer_stdout(void)
{
	return (TableWriter){
	    .fd = STDOUT_FILENO, .name = "stdout", .is_terminal = isatty(STDOUT_FILENO)};
}

TableWriter
writer_create(const char *path)
{
	return (TableWriter){.fd = file_create(path), .name = path};
}

void
writer_flush(TableWriter *out)
{
	file_write(out->fd, out->name, buf_str(&out->pending));
	out->pending.len = 0;
}

void
writer_close(TableWriter *out)
{
	writer_flush(out);
	if (close(out->fd) != 0)
		die_errno(out->name);
	free(out->pending.ptr);
	out->pending = (Buf){0};
}

void
put_text(TableWriter *out, Str text)
{
	if (str_eat(&text, STR("\"")) || is_formula(text))
		buf_add_char(&out->pending, '\'');
	add_printable(&out->pending, text);
	buf_add_char(&out->pending, '\t');
}

void
put_file(TableWriter *out, Str path)
{
	if (path.len && strchr("=+-@\"", path.ptr[0]))
		buf_add(&out->pending, STR("./"));
	add_printable(&out->pending, path);
	buf_add_char(&out->pending, '\t');
}

void
put_time(TableWriter *out, Nanos time)
{
	if (time != UNKNOWN)
		buf_add_millionths(&out->pending, time);
	buf_add_char(&out->pending, '\t');
}

void
put_count(TableWriter *out, int64_t count)
{
	if (count != UNKNOWN)
		buf_add_int(&out->pending, count);
	buf_add_char(&out->pending, '\t');
}

void
put_real(TableWriter *out, double real)
{
	if (isfinite(real))
		buf_printf(&out->pending, "%.6g", real);
	buf_add_char(&out->pending, '\t');
}

void
put_times(TableWriter *out, const Nanos *times, size_t count)
{
	buf_add_times(&out->pending, times, count);
	buf_add_char(&out->pending, '\t');
}

/* A table that someone else made may hold anything. */
static void
blank_fields(Buf *row)
{
	for (Str rest = buf_str(row); rest.len;) {
		Str field = str_cut(&rest, '\t');
		blank_controls(row->ptr + (field.ptr - row->ptr), field.len);
	}
}

void
end_row(TableWriter *out)
{
	if (out->is_terminal)
		blank_fields(&out->pending);
	out->pending.ptr[out->pending.len - 1] = '\n';
	if ((out->pending.len >= FLUSH_SIZE && out->name) || out->is_terminal)
		writer_flush(out);
}

void
put_header(TableWriter *out, const char *names)
{
	for (Str rest = str_from(names); rest.len;)
		put_field(out, str_cut(&rest, ','));
	end_row(out);
}
