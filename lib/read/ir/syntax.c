#include "read/ir/syntax.h"

#define NAME_BYTE(c) \
	((((c) | 0x20) >= 'a' && ((c) | 0x20) <= 'z') || ((c) >= '0' && (c) <= '9') || (c) == '_' || \
	 (c) == '.' || (c) == '$' || (c) == '-')
#define FOUR(c) NAME_BYTE(c), NAME_BYTE((c) + 1), NAME_BYTE((c) + 2), NAME_BYTE((c) + 3)
#define SIXTEEN(c) FOUR(c), FOUR((c) + 4), FOUR((c) + 8), FOUR((c) + 12)

const bool ir_name_bytes[256] = {[32] = SIXTEEN(32), SIXTEEN(48), SIXTEEN(64),
                                 SIXTEEN(80),        SIXTEEN(96), SIXTEEN(112)};

static LineKind
keyword_line(Str line, Place place)
{
	static const struct {
		const char *start;
		LineKind kind;
	} keywords[] = {
	    {"define ", LINE_DEFINE},          {"declare ", LINE_DECLARE},
	    {"attributes #", LINE_ATTRIBUTES}, {"source_filename ", LINE_MODULE},
	    {"target ", LINE_TARGET},          {"module asm", LINE_IGNORED},
	    {"uselistorder", LINE_IGNORED},
	};
	for (size_t i = 0; i < COUNT_OF(keywords); i++)
		if (str_starts(line, str_from(keywords[i].start)))
			return keywords[i].kind;
	if (place.line == 1 && str_starts(line, STR("BC\xc0\xde")))
		die_at(place, "this is bitcode; turn it into text with llvm-dis");
	if (str_trim(line).len)
		die_at(place, "not a line of LLVM IR; give what 'rustc --emit=llvm-ir' writes");
	return LINE_IGNORED;
}

bool
next_outer_line(LineReader *lines, Str *line, LineKind *kind)
{
	if (!lines_next(lines, line)) {
		if (!lines->place.line)
			die_at(lines->place, "the file is empty; give what 'rustc --emit=llvm-ir' writes");
		return false;
	}
	switch (line->len ? line->ptr[0] : ';') {
	case '!':
		*kind = LINE_METADATA;
		break;
	case '@':
		*kind = LINE_GLOBAL;
		break;
	case '%':
		*kind = LINE_TYPE;
		break;
	case ';':
	case '$': /* a comdat */
	case '^': /* ThinLTO's summary */
		*kind = LINE_IGNORED;
		break;
	default:
		*kind = keyword_line(*line, lines->place);
	}
	return true;
}

bool
next_body_line(LineReader *lines, Str *line, size_t defined_at)
{
	if (!lines_next(lines, line) || str_starts(*line, STR("define ")))
		die_at(lines->place, "the function from line %zu has no end; was the file cut short?",
		       defined_at);
	return !str_starts(*line, STR("}"));
}

Id
cut_number(Str *rest)
{
	Id number = 0;
	size_t len = 0;
	for (; len < rest->len && is_digit(rest->ptr[len]); len++)
		number = number * 10 + (Id)(rest->ptr[len] - '0');
	*rest = str_skip(*rest, len);
	return len && len <= 9 ? number : NO_ID;
}

static bool
has_odd_quotes(Str text)
{
	bool is_odd = false;
	for (const char *quote; text.len && (quote = memchr(text.ptr, '"', text.len)); is_odd = !is_odd)
		text = str_between(quote + 1, str_end(text));
	return is_odd;
}

Str
cut_function_symbol(Str *line, Place place)
{
	Str before = str_cut(line, '@');
	/* The quoted name of a returned type may hold an @. */
	for (bool is_quoted = has_odd_quotes(before); is_quoted && line->len;
	     is_quoted ^= has_odd_quotes(before))
		before = str_cut(line, '@');
	Str symbol = line->len ? cut_name(line, place) : STR("");
	if (!symbol.len || !str_starts(*line, STR("(")))
		die_at(place, "the function has no '@name('");
	return symbol;
}
