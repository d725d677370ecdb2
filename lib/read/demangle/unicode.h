/* The encodings of characters that mangled names use. */
#ifndef DEMANGLE_UNICODE_H
#define DEMANGLE_UNICODE_H

#include <stdint.h>

#include "base/buf.h"

/* Lower-case hexadecimal digits that fit 64 bits; none give 0. */
bool parse_hex(Str digits, uint64_t *value);

bool is_code_point(uint64_t value);
bool is_control(uint64_t code_point);

/* RFC 3492, with _ as the delimiter. False, with OUT unchanged, if invalid or over 128 long. */
bool add_punycode(Buf *out, Str encoded);

#endif
