/* The lines and names of LLVM's text IR, as LLVM prints it. */
#ifndef IR_SYNTAX_H
#define IR_SYNTAX_H

#include "base/file.h"
#include "base/intern.h"

typedef enum {
	LINE_IGNORED,
	LINE_MODULE, /* source_filename, with which each module starts */
	LINE_TARGET,
	LINE_TYPE,
	LINE_GLOBAL,
	LINE_DECLARE,
	LINE_DEFINE,
	LINE_ATTRIBUTES,
	LINE_METADATA,
} LineKind;

/* The next line outside a function, and what it is. Refuses a file that is not IR. */
bool next_outer_line(LineReader *lines, Str *line, LineKind *kind);

/* The next line of the function that starts at line DEFINED_AT; false at its closing brace. */
bool next_body_line(LineReader *lines, Str *line, size_t defined_at);

/* An instruction's first line or a switch's last: what cargo-llvm-lines counts. */
static inline bool
is_counted_line(Str line)
{
	return line.len > 2 && line.ptr[0] == ' ' && line.ptr[1] == ' ' && line.ptr[2] != ' ';
}

static inline bool
is_name_byte(char c)
{
	extern const bool ir_name_bytes[256];
	return ir_name_bytes[(unsigned char)c];
}

/* Removes a name, which has lost its sigil and may be quoted, from *REST. Escapes are kept. */
static inline Str
cut_name(Str *rest, Place place)
{
	size_t len = 0;
	if (str_eat(rest, STR("\""))) {
		const char *quote = memchr(rest->ptr, '"', rest->len);
		if (!quote)
			die_at(place, "a quote is not closed");
		Str name = str_between(rest->ptr, quote);
		*rest = str_skip(*rest, name.len + 1);
		return name;
	}
	while (len < rest->len && is_name_byte(rest->ptr[len]))
		len++;
	Str name = {rest->ptr, len};
	*rest = str_skip(*rest, len);
	return name;
}

/* Removes a decimal number from *REST. NO_ID if there is none, or it has over nine digits. */
Id cut_number(Str *rest);

/* The symbol of a define or declare line. *LINE is left at the parameters' opening bracket. */
Str cut_function_symbol(Str *line, Place place);

#endif
