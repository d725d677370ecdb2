#include "base/table/writer.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"

enum { FLUSH_SIZE = 1 << 16 };

TableWriter
writer_stdout(void)
{
	return (TableWriter){.fd = STDOUT_FILENO, .name = "stdout"};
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

/* A byte below the space borrows when that is subtracted from it. */
static bool
has_control(const char *eight_bytes)
{
	const uint64_t ones = 0x0101010101010101U;
	uint64_t word;
	memcpy(&word, eight_bytes, sizeof word);
	return ((word - ones * ' ') & ~word & ones * 0x80) != 0;
}

static size_t
printable_prefix(const char *text, size_t len)
{
	size_t at = 0;
	while (at + 8 <= len && !has_control(text + at))
		at += 8;
	return at && at + 8 > len && !has_control(text + len - 8) ? len : at;
}

void
clean_text(char *text, size_t len)
{
	for (size_t i = printable_prefix(text, len); i < len; i++)
		if ((unsigned char)text[i] < ' ')
			text[i] = ' ';
	if (len && text[0] == '"')
		text[0] = '\'';
}

void
put_text(TableWriter *out, Str text)
{
	put_field(out, text);
	clean_text(out->pending.ptr + out->pending.len - 1 - text.len, text.len);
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

void
end_row(TableWriter *out)
{
	out->pending.ptr[out->pending.len - 1] = '\n';
	if (out->pending.len >= FLUSH_SIZE && out->name)
		writer_flush(out);
}

void
put_header(TableWriter *out, const char *names)
{
	for (Str rest = str_from(names); rest.len;)
		put_field(out, str_cut(&rest, ','));
	end_row(out);
}
