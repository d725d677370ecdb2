#include "base/json/quote.h"

/* The length of the well-formed character that starts TEXT with a high byte, or 0. */
static size_t
character_length(Str text)
{
	const unsigned char *bytes = (const unsigned char *)text.ptr;
	unsigned lead = bytes[0];
	size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
	if (lead < 0xc2 || lead > 0xf4 || text.len < length)
		return 0;
	unsigned lowest = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
	unsigned highest = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
	for (size_t i = 1; i < length; i++, lowest = 0x80, highest = 0xbf)
		if (bytes[i] < lowest || bytes[i] > highest)
			return 0;
	return length;
}

static bool
is_plain(unsigned char byte)
{
	return byte >= ' ' && byte < 0x80 && byte != '"' && byte != '\\' && byte != '<';
}

/* Appends the start of TEXT, which is not plain, and returns how many bytes that took. */
static size_t
add_special(Buf *out, Str text)
{
	unsigned char byte = (unsigned char)text.ptr[0];
	if (byte >= 0x80) {
		size_t length = character_length(text);
		buf_add(out, length ? (Str){text.ptr, length} : STR("\xef\xbf\xbd"));
		return MAX(length, 1);
	}
	if (byte < ' ' || str_starts(text, STR("</")) || str_starts(text, STR("<!"))) {
		buf_printf(out, "\\u%04x", byte);
		return 1;
	}
	if (byte != '<')
		buf_add_char(out, '\\');
	buf_add_char(out, text.ptr[0]);
	return 1;
}

void
json_quote(Buf *out, Str text)
{
	buf_add_char(out, '"');
	while (text.len) {
		size_t plain = 0;
		while (plain < text.len && is_plain((unsigned char)text.ptr[plain]))
			plain++;
		buf_add(out, (Str){text.ptr, plain});
		text = str_skip(text, plain);
		if (text.len)
			text = str_skip(text, add_special(out, text));
	}
	buf_add_char(out, '"');
}
