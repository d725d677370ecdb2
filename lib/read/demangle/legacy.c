/* Length-prefixed path segments up to an E, the last of them a hash, with $..$ escapes. */
#include "read/demangle/schemes.h"
#include "read/demangle/unicode.h"

static bool
add_escape(Buf *out, Str code)
{
	static const char pairs[][4] = {"LT<", "GT>", "RF&", "LP(", "RP)", "BP*", "SP@"};
	uint64_t code_point = 0;
	if (str_eat(&code, STR("u"))) {
		if (!parse_hex(code, &code_point))
			return false;
	} else if (str_equal(code, STR("C"))) {
		code_point = ',';
	} else {
		for (size_t i = 0; !code_point && i < COUNT_OF(pairs); i++)
			if (str_equal(code, (Str){pairs[i], 2}))
				code_point = (unsigned char)pairs[i][2];
	}
	if (!is_code_point(code_point) || is_control(code_point))
		return false;
	buf_add_code_point(out, code_point);
	return true;
}

/* From an escape that is not known, the rest stays as it is. */
static void
add_segment(Buf *out, Str segment, DemangleStyle style)
{
	const char *end = str_end(segment);
	const char *at = segment.ptr + str_starts(segment, STR("_$"));
	while (at < end) {
		char *to = buf_reserve(out, (size_t)(end - at));
		for (; at < end && *at != '$' && *at != '.'; at++)
			*to++ = *at;
		out->len = (size_t)(to - out->ptr);
		if (at < end && *at == '.') {
			bool is_pair = at + 1 < end && at[1] == '.';
			bool is_arrow = is_outline(style) && str_starts(str_between(at, end), STR(".$GT$"));
			buf_add(out, is_pair ? STR("::") : is_arrow ? STR("-") : STR("."));
			at += 1 + is_pair;
		} else if (at < end) {
			const char *close = at + 1;
			while (close < end && *close != '$')
				close++;
			if (close == end || !add_escape(out, str_between(at + 1, close)))
				break;
			at = close + 1;
		}
	}
	buf_add(out, str_between(at, end));
}

static bool
cut_segment(Str *rest, Str *segment)
{
	size_t len = 0;
	size_t digits = 0;
	for (; digits < rest->len && is_digit(rest->ptr[digits]) && len < rest->len; digits++)
		len = len * 10 + (size_t)(rest->ptr[digits] - '0');
	if (!digits || len >= rest->len - digits)
		return false;
	*segment = (Str){rest->ptr + digits, len};
	*rest = str_skip(*rest, digits + len);
	return true;
}

static bool
is_hash(Str segment)
{
	if (segment.len != 17 || segment.ptr[0] != 'h')
		return false;
	unsigned char strays = 0; /* without branches, which random digits would defeat */
	for (size_t i = 1; i < 17; i++)
		strays |= ((unsigned char)(segment.ptr[i] - '0') > 9) &
		          ((unsigned char)(segment.ptr[i] - 'a') > 5);
	return !strays;
}

bool
demangle_legacy(Buf *out, Str *rest, DemangleStyle style)
{
	for (bool first = true, last = false; !last; first = false) {
		Str segment;
		if (!cut_segment(rest, &segment))
			return false;
		last = str_eat(rest, STR("E"));
		if (last && style != DEMANGLE_HASHED && is_hash(segment))
			break;
		if (!first)
			buf_add(out, STR("::"));
		add_segment(out, segment, style);
	}
	return true;
}
