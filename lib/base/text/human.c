#include "base/text/human.h"

#include <math.h>

/* Three significant digits or more: "4.56 ms", "123 ms", "1.23 s", "754 s". Nothing for UNKNOWN. */
static void
add_duration(Buf *out, Nanos time)
{
	if (time == UNKNOWN)
		return;
	double amount = (double)time / NANOS_PER_MS;
	bool is_seconds = fabs(amount) >= 999.5;
	amount /= is_seconds ? 1000 : 1;
	int decimals = !time || fabs(amount) >= 99.95 ? 0 : fabs(amount) >= 9.995 ? 1 : 2;
	buf_printf(out, "%.*f %s", decimals, amount, is_seconds ? "s" : "ms");
}

const char *
duration_text(Nanos time)
{
	Buf text = {0};
	add_duration(&text, time);
	return buf_cstr(&text);
}

void
add_field(Buf *out, const Row *row, Column column)
{
	Str name = row->header->names.items[column];
	Str text = row->fields[column];
	if (text.len && str_ends(name, STR("_ms")))
		add_duration(out, row_millionths(row, column));
	else if (text.len && str_ends(name, STR("share")))
		buf_printf(out, "%.1f%%", (double)row_millionths(row, column) * 100 / MILLION);
	else if (text.len && str_ends(name, STR("parallelism")))
		buf_printf(out, "%.2f", (double)row_millionths(row, column) / MILLION);
	else
		add_printable(out, text);
}

void
add_filled_form(Buf *out, Str form, const Row *row)
{
	while (form.len) {
		buf_add(out, str_cut(&form, '{'));
		if (form.len)
			add_field(out, row, header_need(row->header, str_cut(&form, '}')));
	}
}

/* A combining accent, which starts with 0xcc or 0xcd, is part of the letter before it. */
static bool
starts_character(char byte)
{
	return (byte & 0xc0) != 0x80 && (byte & 0xfe) != 0xcc;
}

size_t
text_width(Str text)
{
	size_t width = 0;
	for (size_t i = 0; i < text.len; i++)
		width += starts_character(text.ptr[i]);
	return width;
}

/* The bytes in the first COUNT characters. */
static size_t
length_of(Str text, size_t count)
{
	size_t at = 0;
	while (at < text.len && (!starts_character(text.ptr[at]) || count--))
		at++;
	return at;
}

void
add_shortened(Buf *out, Str text, size_t width, size_t head)
{
	size_t full = text_width(text);
	if (full <= width) {
		buf_add(out, text);
		return;
	}
	head = MIN(head, width - 1);
	buf_add(out, (Str){text.ptr, length_of(text, head)});
	buf_add(out, STR("\xe2\x80\xa6"));
	buf_add(out, str_skip(text, length_of(text, full - (width - 1 - head))));
}
