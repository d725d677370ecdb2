#include "read/demangle/demangle.h"

#include "read/demangle/schemes.h"

/* ThinLTO appends ".llvm." and a number to the local symbols that it exports. */
static bool
is_lto_suffix(Str text)
{
	if (!str_eat(&text, STR(".llvm.")))
		return false;
	for (size_t i = 0; i < text.len; i++)
		if (!is_digit(text.ptr[i]) && (text.ptr[i] < '@' || text.ptr[i] > 'F'))
			return false;
	return true;
}

/* What LLVM adds to a function's copies and parts, such as ".cold.1", stays in the name. */
static bool
add_suffix(Buf *out, Str suffix, DemangleStyle style)
{
	if (suffix.len && suffix.ptr[0] != '.')
		return false;
	for (size_t i = 0; i < suffix.len; i++) {
		if (suffix.ptr[i] <= ' ' || suffix.ptr[i] > '~')
			return false;
		if (is_lto_suffix(str_skip(suffix, i)))
			suffix.len = i;
	}
	if (style == DEMANGLE_HASHED || style == DEMANGLE_PLAIN)
		buf_add(out, suffix);
	return true;
}

Mangling
demangle(Buf *out, Str symbol, DemangleStyle style)
{
	size_t start = out->len;
	Str rest = symbol;
	/* Mach-O adds an underscore, and Windows' debug library takes one away. */
	if (str_eat(&rest, STR("_")))
		str_eat(&rest, STR("_"));
	if (str_eat(&rest, STR("ZN"))) {
		if (style < DEMANGLE_DEFPATH && demangle_legacy(out, &rest, style) &&
		    add_suffix(out, rest, style))
			return MANGLING_LEGACY;
	} else if (str_eat(&rest, STR("R"))) {
		if (demangle_v0(out, &rest, style) && add_suffix(out, rest, style))
			return MANGLING_V0;
	}
	out->len = start;
	buf_add(out, symbol);
	return MANGLING_NONE;
}
