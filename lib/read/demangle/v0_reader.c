#include "read/demangle/v0_reader.h"

#include "read/demangle/unicode.h"

/* Back-references can double a name's length with every few bytes. */
enum { MAX_DEPTH = 500, MAX_STEPS = 1000000, MAX_NAME_LEN = 1000000 };

V0Reader
v0_open(Buf *out, Str symbol, DemangleStyle style)
{
	return (V0Reader){
	    .symbol = symbol, .out = out, .max_len = out->len + MAX_NAME_LEN, .style = style};
}

char
v0_next(V0Reader *reader)
{
	char c = v0_peek(reader);
	if (c)
		reader->at++;
	else
		reader->failed = true;
	return c;
}

uint64_t
v0_number(V0Reader *reader)
{
	if (v0_eat(reader, '_'))
		return 0;
	uint64_t number = 0;
	for (char c; (c = v0_next(reader)) != '_';) {
		uint64_t digit = (uint64_t)(c >= 'a' ? c - 'a' + 10 : c >= 'A' ? c - 'A' + 36 : c - '0');
		if (c < '0' || c > 'z' || !is_word(c) || number > (UINT64_MAX - 2 - digit) / 62) {
			reader->failed = true;
			return 0;
		}
		number = number * 62 + digit;
	}
	return number + 1;
}

uint64_t
v0_tagged_number(V0Reader *reader, char tag)
{
	return v0_eat(reader, tag) ? v0_number(reader) + 1 : 0;
}

Str
v0_digits(V0Reader *reader)
{
	Str digits = {reader->symbol.ptr + reader->at, 0};
	for (char c; !reader->failed && (c = v0_next(reader)) != '_'; digits.len++)
		reader->failed |= !is_digit(c) && (c < 'a' || c > 'f');
	return reader->failed ? STR("") : digits;
}

V0Name
v0_name(V0Reader *reader)
{
	V0Name name = {.is_punycode = v0_eat(reader, 'u')};
	size_t len = 0;
	reader->failed |= !is_digit(v0_peek(reader));
	if (!v0_eat(reader, '0'))
		while (is_digit(v0_peek(reader)) && len < reader->symbol.len)
			len = len * 10 + (size_t)(v0_next(reader) - '0');
	v0_eat(reader, '_');
	reader->failed |= len > reader->symbol.len - reader->at;
	if (!reader->failed) {
		name.text = (Str){reader->symbol.ptr + reader->at, len};
		reader->at += len;
	}
	return name;
}

void
v0_descend(V0Reader *reader)
{
	reader->depth++;
	reader->steps++;
	reader->failed |= reader->depth > MAX_DEPTH || reader->steps > MAX_STEPS;
}

static bool
is_printing(V0Reader *reader)
{
	reader->failed |= reader->out->len > reader->max_len;
	return !reader->muted && !reader->failed;
}

void
v0_print_text(V0Reader *reader, Str text)
{
	if (is_printing(reader))
		buf_add(reader->out, text);
}

void
v0_print(V0Reader *reader, const char *text)
{
	v0_print_text(reader, str_from(text));
}

void
v0_print_name(V0Reader *reader, V0Name name)
{
	if (!name.is_punycode)
		v0_print_text(reader, name.text);
	else if (is_printing(reader) && !add_punycode(reader->out, name.text))
		buf_printf(reader->out, "punycode{%.*s}", STR_ARG(name.text));
}

static void
print_in_base(V0Reader *reader, uint64_t number, unsigned base)
{
	char digits[20];
	char *first = digits + sizeof digits;
	do
		*--first = "0123456789abcdef"[number % base];
	while (number /= base);
	v0_print_text(reader, str_between(first, digits + sizeof digits));
}

void
v0_print_decimal(V0Reader *reader, uint64_t number)
{
	print_in_base(reader, number, 10);
}

void
v0_print_hex(V0Reader *reader, uint64_t number)
{
	print_in_base(reader, number, 16);
}

static void
print_escaped(V0Reader *reader, uint64_t code_point, char quote)
{
	const char plain[] = {'\0', '\t', '\r', '\n', '\\', quote};
	const char escaped[] = {'0', 't', 'r', 'n', '\\', quote};
	const char *found = code_point < 0x80 ? memchr(plain, (int)code_point, sizeof plain) : NULL;
	if (found) {
		v0_print(reader, (const char[]){'\\', escaped[found - plain], '\0'});
	} else if (is_control(code_point)) {
		v0_print(reader, "\\u{");
		v0_print_hex(reader, code_point);
		v0_print(reader, "}");
	} else if (is_printing(reader)) {
		buf_add_code_point(reader->out, code_point);
	}
}

void
v0_print_char(V0Reader *reader)
{
	uint64_t code_point;
	reader->failed |= !parse_hex(v0_digits(reader), &code_point) || !is_code_point(code_point);
	v0_print(reader, "'");
	print_escaped(reader, code_point, '\'');
	v0_print(reader, "'");
}

void
v0_print_string(V0Reader *reader)
{
	Str digits = v0_digits(reader);
	reader->failed |= digits.len % 2;
	v0_print(reader, "\"");
	for (uint64_t byte; !reader->failed && digits.len; digits = str_skip(digits, 2)) {
		parse_hex((Str){digits.ptr, 2}, &byte);
		if (byte < 0x80)
			print_escaped(reader, byte, '"');
		else
			v0_print(reader, (const char[]){(char)byte, '\0'});
	}
	v0_print(reader, "\"");
}
