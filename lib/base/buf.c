#include "base/buf.h"

#include <stdio.h>

const char *
buf_cstr(Buf *buf)
{
	*buf_reserve(buf, 0) = '\0';
	return buf->ptr;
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
