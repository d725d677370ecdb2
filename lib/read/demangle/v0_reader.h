/*
 * The tokens of a v0 name, and the text printed for it. A fault is sticky: after one, every read
 * gives zero or nothing, so the grammar needs no checks of its own.
 */
#ifndef DEMANGLE_V0_READER_H
#define DEMANGLE_V0_READER_H

#include <stdint.h>

#include "read/demangle/demangle.h"

typedef struct {
	Str symbol;
	size_t at;
	Buf *out;
	size_t max_len; /* of out */
	DemangleStyle style;
	unsigned muted; /* above 0, parts are read but not printed */
	unsigned depth, steps;
	uint64_t bound_lifetimes;
	bool failed;
} V0Reader;

typedef struct {
	Str text;
	bool is_punycode;
} V0Name;

V0Reader v0_open(Buf *out, Str symbol, DemangleStyle style);

static inline char
v0_peek(const V0Reader *reader)
{
	return (char)(!reader->failed && reader->at < reader->symbol.len
	                  ? reader->symbol.ptr[reader->at]
	                  : '\0');
}

static inline bool
v0_eat(V0Reader *reader, char tag)
{
	if (v0_peek(reader) != tag)
		return false;
	reader->at++;
	return true;
}

char v0_next(V0Reader *reader);
/* A base-62 number. */
uint64_t v0_number(V0Reader *reader);
/* One more than the number after TAG; 0 if TAG does not come next. */
uint64_t v0_tagged_number(V0Reader *reader, char tag);
/* The hexadecimal digits of a constant. */
Str v0_digits(V0Reader *reader);
V0Name v0_name(V0Reader *reader);

/* Each nested part counts against the limits, and must decrease depth when it ends. */
void v0_descend(V0Reader *reader);

void v0_print(V0Reader *reader, const char *text);
void v0_print_text(V0Reader *reader, Str text);
void v0_print_name(V0Reader *reader, V0Name name);
void v0_print_decimal(V0Reader *reader, uint64_t number);
void v0_print_hex(V0Reader *reader, uint64_t number);
/* The constant that comes next, as a Rust literal. */
void v0_print_char(V0Reader *reader);
void v0_print_string(V0Reader *reader);

#endif
