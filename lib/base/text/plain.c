#include "base/text/plain.h"

#include "base/number.h"

/* Whether all eight bytes lie from the space to the tilde. Any other sets a top bit here. */
static bool
is_ascii_text(const char *eight_bytes)
{
	const uint64_t ones = 0x0101010101010101U;
	uint64_t word;
	memcpy(&word, eight_bytes, sizeof word);
	return !((word | (word - ones * ' ') | (word + ones)) & ones * 0x80);
}

static size_t
ascii_prefix(const char *text, size_t len)
{
	size_t at = 0;
	while (at + 8 <= len && is_ascii_text(text + at))
		at += 8;
	return at && at + 8 > len && is_ascii_text(text + len - 8) ? len : at;
}

/* How many bytes at AT make a control character. Some terminals obey a lone byte from 0x80 too. */
static size_t
control_length(const unsigned char *text, size_t at, size_t len)
{
	const unsigned char *c = text + at;
	if (*c < ' ' || *c == 0x7f || (*c >= 0x80 && *c < 0xa0 && (!at || c[-1] < 0x80)))
		return 1;
	if (*c == 0xc2 && at + 1 < len && c[1] >= 0x80 && c[1] < 0xa0)
		return 2;
	if (*c != 0xe2 || at + 2 >= len)
		return 0;
	bool is_override = c[1] == 0x80 && c[2] >= 0xaa && c[2] <= 0xae;
	bool is_isolate = c[1] == 0x81 && c[2] >= 0xa6 && c[2] <= 0xa9;
	return is_override || is_isolate ? 3 : 0;
}

void
blank_controls(char *text, size_t len)
{
	for (size_t at = ascii_prefix(text, len); at < len; at++)
		for (size_t left = control_length((unsigned char *)text, at, len); left; left--)
			text[at + left - 1] = ' ';
}

void
add_printable(Buf *out, Str text)
{
	char *start = buf_reserve(out, text.len);
	buf_add(out, text);
	blank_controls(start, text.len);
}

bool
is_formula(Str text)
{
	if (!text.len || (text.ptr[0] != '+' && text.ptr[0] != '-'))
		return text.len && (text.ptr[0] == '=' || text.ptr[0] == '@');
	size_t at = 1;
	while (at < text.len && (is_word(text.ptr[at]) || text.ptr[at] == '.' || text.ptr[at] == ','))
		at++;
	int64_t number;
	return at < text.len && parse_millionths(text, &number) != NULL;
}

void
add_shell_word(Buf *command, Str text)
{
	bool is_plain = text.len > 0;
	for (size_t i = 0; i < text.len; i++)
		is_plain &= is_word(text.ptr[i]) || strchr("/.-:=+@,", text.ptr[i]);
	buf_add(command, is_plain ? STR("") : STR("'"));
	for (size_t i = 0; i < text.len; i++)
		buf_add(command, text.ptr[i] == '\'' ? STR("'\\''") : (Str){text.ptr + i, 1});
	buf_add(command, is_plain ? STR("") : STR("'"));
}
