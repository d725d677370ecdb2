/* Text that grows at its end. {0} is empty, and setting len to 0 reuses the memory. */
#ifndef BASE_BUF_H
#define BASE_BUF_H

#include <stdint.h>

#include "base/diag.h"
#include "base/str.h"

typedef struct {
	char *ptr;
	size_t len, capacity;
} Buf;

/* Makes room for more than EXTRA bytes, and returns where they go. */
static inline char *
buf_reserve(Buf *buf, size_t extra)
{
	if (buf->capacity - buf->len <= extra)
		buf->ptr = grow(buf->ptr, &buf->capacity, buf->len + extra + 1, 1);
	return buf->ptr + buf->len;
}

static inline void
buf_add(Buf *buf, Str text)
{
	if (text.len)
		memcpy(buf_reserve(buf, text.len), text.ptr, text.len);
	buf->len += text.len;
}

static inline void
buf_add_char(Buf *buf, char c)
{
	*buf_reserve(buf, 1) = c;
	buf->len++;
}

/* Valid until BUF next changes. */
static inline Str
buf_str(const Buf *buf)
{
	return (Str){buf->ptr, buf->len};
}

/* The same, as a C string. */
const char *buf_cstr(Buf *buf);

/* For input that comes in pieces: what BUF kept of the last piece, followed by the next. */
Str buf_continue(Buf *buf, Str piece);
/* Makes REST, which may be a part of BUF, all that BUF holds. */
void buf_keep(Buf *buf, Str rest);

/* One character as UTF-8. */
void buf_add_code_point(Buf *buf, uint64_t code_point);

void buf_printf(Buf *buf, const char *format, ...) PRINTF_LIKE(2, 3);

/* A new text, with a NUL after it: TEXT without any PART, which is not empty. */
Str text_without(Str text, Str part);

/* A new C string, the caller's to free. */
char *format_text(const char *format, ...) PRINTF_LIKE(1, 2);

#endif
