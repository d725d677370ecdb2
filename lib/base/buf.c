#include "base/buf.h"

#include <stdio.h>

const char *
buf_cstr(Buf *buf)
{
	*buf_reserve(buf, 0) = '\0';
	return buf->ptr;
}

Str
buf_continue(Buf *buf, Str piece)
{
	if (!buf->len)
		return piece;
	buf_add(buf, piece);
	return buf_str(buf);
}

void
buf_keep(Buf *buf, Str rest)
{
	buf->len = 0;
	if (rest.len && rest.ptr != buf->ptr)
		memmove(buf_reserve(buf, rest.len), rest.ptr, rest.len);
	buf->len = rest.len;
}

void
buf_add_code_point(Buf *buf, uint64_t code_point)
{
	static const unsigned char lead[] = {0, 0xc0, 0xe0, 0xf0};
	int trailing = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
	buf_add_char(buf, (char)(lead[trailing] | code_point >> 6 * trailing));
	while (trailing--)
		buf_add_char(buf, (char)(0x80 | (code_point >> 6 * trailing & 0x3f)));
}

PRINTF_LIKE(2, 0)
static void
buf_vprintf(Buf *buf, const char *format, va_list args)
{
	va_list again;
	va_copy(again, args);
	size_t len = (size_t)vsnprintf(NULL, 0, format, args);
	vsnprintf(buf_reserve(buf, len), len + 1, format, again);
	va_end(again);
	buf->len += len;
}

void
buf_printf(Buf *buf, const char *format, ...)
{
	va_list args;
	va_start(args, format);
	buf_vprintf(buf, format, args);
	va_end(args);
}

char *
format_text(const char *format, ...)
{
	Buf text = {0};
	va_list args;
	va_start(args, format);
	buf_vprintf(&text, format, args);
	va_end(args);
	return text.ptr;
}

Str
text_without(Str text, Str part)
{
	Buf kept = {0};
	for (const char *at; (at = str_find(text, part));
	     text = str_between(at + part.len, str_end(text)))
		buf_add(&kept, str_between(text.ptr, at));
	buf_add(&kept, text);
	buf_cstr(&kept);
	return buf_str(&kept);
}
