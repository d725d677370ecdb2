#include "read/demangle/unicode.h"

enum { BASE = 36, T_MIN = 1, T_MAX = 26, SKEW = 38, FIRST_DAMP = 700, MAX_DECODED = 128 };

bool
parse_hex(Str digits, uint64_t *value)
{
	*value = 0;
	for (size_t i = 0; i < digits.len; i++) {
		char c = digits.ptr[i];
		if (*value >> 60 || !(is_digit(c) || (c >= 'a' && c <= 'f')))
			return false;
		*value = *value << 4 | (uint64_t)(is_digit(c) ? c - '0' : c - 'a' + 10);
	}
	return true;
}

bool
is_code_point(uint64_t value)
{
	return value < 0xd800 || (value > 0xdfff && value <= 0x10ffff);
}

bool
is_control(uint64_t code_point)
{
	return code_point < 0x20 || (code_point >= 0x7f && code_point < 0xa0);
}

/* One of Punycode's variable-length integers. */
static bool
read_delta(Str *rest, uint64_t bias, uint64_t *delta)
{
	*delta = 0;
	for (uint64_t k = BASE, weight = 1; rest->len && weight <= UINT32_MAX; k += BASE) {
		char c = rest->ptr[0];
		if (!is_digit(c) && (c < 'a' || c > 'z'))
			return false;
		*rest = str_skip(*rest, 1);
		uint64_t digit = (uint64_t)(is_digit(c) ? c - '0' + 26 : c - 'a');
		uint64_t threshold = k <= bias ? T_MIN : MIN(k - bias, T_MAX);
		*delta += digit * weight;
		if (digit < threshold)
			return true;
		weight *= BASE - threshold;
	}
	return false;
}

static uint64_t
adapt_bias(uint64_t damped_delta, size_t count)
{
	uint64_t delta = damped_delta + damped_delta / count;
	uint64_t k = 0;
	for (; delta > (BASE - T_MIN) * T_MAX / 2; k += BASE)
		delta /= BASE - T_MIN;
	return k + (BASE - T_MIN + 1) * delta / (delta + SKEW);
}

bool
add_punycode(Buf *out, Str encoded)
{
	uint64_t decoded[MAX_DECODED];
	const char *delimiter = str_find_last(encoded, STR("_"));
	size_t count = delimiter ? (size_t)(delimiter - encoded.ptr) : 0;
	Str rest = str_skip(encoded, count + (delimiter != NULL));
	if (!rest.len || count > MAX_DECODED)
		return false;
	for (size_t i = 0; i < count; i++)
		decoded[i] = (unsigned char)encoded.ptr[i];

	uint64_t code_point = 0x80;
	for (uint64_t at = 0, bias = 72, damp = FIRST_DAMP, delta; rest.len; damp = 2) {
		if (count++ == MAX_DECODED || !read_delta(&rest, bias, &delta))
			return false;
		code_point += (at + delta) / count;
		at = (at + delta) % count;
		if (!is_code_point(code_point))
			return false;
		memmove(decoded + at + 1, decoded + at, (count - 1 - at) * sizeof *decoded);
		decoded[at++] = code_point;
		bias = adapt_bias(delta / damp, count);
	}
	for (size_t i = 0; i < count; i++)
		buf_add_code_point(out, decoded[i]);
	return true;
}
