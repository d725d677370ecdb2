/* The grammar of Rust's RFC 2603. It recurses as deep as v0_descend allows. */
/* NOLINTBEGIN(misc-no-recursion) */
#include "read/demangle/schemes.h"
#include "read/demangle/unicode.h"
#include "read/demangle/v0_reader.h"

typedef void Part(V0Reader *reader);

static Part print_type, print_type_path, print_value_path, print_value, print_const_argument;

static const char *
basic_type(char tag)
{
	static const char *const names[] = {"i8",   "bool",  "char",  "f64", "str", "f32", NULL,
	                                    "u8",   "isize", "usize", NULL,  "i32", "u32", "i128",
	                                    "u128", "_",     NULL,    NULL,  "i16", "u16", "()",
	                                    "...",  NULL,    "i64",   "u64", "!"};
	return tag >= 'a' && tag <= 'z' ? names[tag - 'a'] : NULL;
}

static void
skip(V0Reader *reader, Part *part)
{
	reader->muted++;
	part(reader);
	reader->muted--;
}

/* The tag B has been read. */
static void
print_earlier(V0Reader *reader, Part *part)
{
	size_t tag_at = reader->at - 1;
	uint64_t target = v0_number(reader);
	reader->failed |= target >= tag_at;
	if (reader->failed || reader->muted)
		return;
	size_t resume = reader->at;
	reader->at = (size_t)target;
	v0_descend(reader);
	part(reader);
	reader->depth--;
	reader->at = resume;
}

static size_t
print_list(V0Reader *reader, const char *open, Part *part, const char *separator, const char *close)
{
	size_t count = 0;
	v0_print(reader, open);
	for (; !reader->failed && !v0_eat(reader, 'E'); count++) {
		if (count)
			v0_print(reader, separator);
		part(reader);
	}
	v0_print(reader, close);
	return count;
}

static void
print_tuple(V0Reader *reader, Part *part)
{
	v0_print(reader, print_list(reader, "(", part, ", ", "") == 1 ? ",)" : ")");
}

/* INDEX counts binders outwards from 1; 0 is an erased lifetime. */
static void
print_lifetime(V0Reader *reader, uint64_t index)
{
	uint64_t level = reader->bound_lifetimes - index;
	reader->failed |= !reader->muted && index > reader->bound_lifetimes;
	if (index && level < 26) {
		v0_print(reader, (const char[]){'\'', (char)('a' + level), '\0'});
		return;
	}
	v0_print(reader, "'_");
	if (index)
		v0_print_decimal(reader, level);
}

static void
print_bound(V0Reader *reader, Part *part)
{
	uint64_t outer = reader->bound_lifetimes;
	uint64_t count = v0_tagged_number(reader, 'G');
	for (uint64_t i = 0; i < count && !reader->muted && !reader->failed; i++) {
		v0_print(reader, i ? ", " : "for<");
		reader->bound_lifetimes++;
		print_lifetime(reader, 1);
	}
	if (count)
		v0_print(reader, "> ");
	part(reader);
	reader->bound_lifetimes = outer;
}

static void
print_argument(V0Reader *reader)
{
	if (v0_eat(reader, 'L'))
		print_lifetime(reader, v0_number(reader));
	else if (v0_eat(reader, 'K'))
		print_const_argument(reader);
	else
		print_type(reader);
}

static void
print_crate(V0Reader *reader)
{
	uint64_t hash = v0_tagged_number(reader, 's');
	v0_print_name(reader, v0_name(reader));
	if (hash && reader->style != DEMANGLE_PLAIN && reader->style != DEMANGLE_OUTLINE) {
		v0_print(reader, "[");
		v0_print_hex(reader, hash);
		v0_print(reader, "]");
	}
}

static void
print_disambiguator(V0Reader *reader, uint64_t number)
{
	if (!number || reader->style != DEMANGLE_DEFPATH)
		return;
	v0_print(reader, "[");
	v0_print_decimal(reader, number);
	v0_print(reader, "]");
}

/* An upper-case namespace holds what has no name in the source, such as a closure. */
static void
print_nested(V0Reader *reader, Part *parent)
{
	const char space[] = {v0_next(reader), '\0'};
	reader->failed |= (*space | 0x20) < 'a' || (*space | 0x20) > 'z';
	parent(reader);
	uint64_t number = v0_tagged_number(reader, 's');
	V0Name name = v0_name(reader);
	if (*space >= 'a') {
		v0_print(reader, name.text.len ? "::" : "");
		v0_print_name(reader, name);
		print_disambiguator(reader, name.text.len ? number : 0);
	}
	if (*space >= 'a' || reader->style == DEMANGLE_DEFPATH)
		return;
	v0_print(reader, "::{");
	v0_print(reader, *space == 'C' ? "closure" : *space == 'S' ? "shim" : space);
	v0_print(reader, name.text.len ? ":" : "");
	v0_print_name(reader, name);
	v0_print(reader, "#");
	v0_print_decimal(reader, number);
	v0_print(reader, "}");
}

/* The type comes first in the symbol and last in the outline, so it is read twice. */
static void
outline_trait_impl(V0Reader *reader)
{
	v0_tagged_number(reader, 's');
	print_type_path(reader);
	v0_print(reader, "::<impl ");
	size_t type_at = reader->at;
	skip(reader, print_type);
	print_type_path(reader);
	size_t end = reader->at;
	v0_print(reader, " for ");
	reader->at = type_at;
	print_type(reader);
	reader->at = end;
	v0_print(reader, ">");
}

static void
print_impl_defpath(V0Reader *reader, char tag)
{
	uint64_t number = v0_tagged_number(reader, 's');
	print_type_path(reader);
	v0_print(reader, "::{{impl}}");
	print_disambiguator(reader, number);
	skip(reader, print_type);
	if (tag == 'X')
		skip(reader, print_type_path);
}

/* M is an inherent impl, X a trait's, and Y the trait's own item. */
static void
print_impl(V0Reader *reader, char tag)
{
	bool outline = is_outline(reader->style) && !reader->muted;
	bool defpath = reader->style == DEMANGLE_DEFPATH && !reader->muted;
	if (defpath && tag != 'Y') {
		print_impl_defpath(reader, tag);
		return;
	}
	if (outline && tag == 'X') {
		outline_trait_impl(reader);
		return;
	}
	if ((outline || defpath) && tag == 'Y') {
		skip(reader, print_type);
		print_type_path(reader);
		return;
	}
	if (tag != 'Y') {
		v0_tagged_number(reader, 's');
		skip(reader, print_type_path);
	}
	v0_print(reader, "<");
	print_type(reader);
	if (tag != 'M') {
		v0_print(reader, " as ");
		print_type_path(reader);
	}
	v0_print(reader, ">");
}

static void
print_path(V0Reader *reader, Part *self, const char *open_arguments)
{
	v0_descend(reader);
	char tag = v0_next(reader);
	if (tag == 'N') {
		print_nested(reader, self);
	} else if (tag == 'C') {
		print_crate(reader);
	} else if (tag == 'B') {
		print_earlier(reader, self);
	} else if (tag == 'I') {
		self(reader);
		bool drops_arguments = reader->style >= DEMANGLE_OUTLINE;
		reader->muted += drops_arguments;
		print_list(reader, open_arguments, print_argument, ", ", ">");
		reader->muted -= drops_arguments;
	} else if (tag == 'M' || tag == 'X' || tag == 'Y') {
		print_impl(reader, tag);
	} else {
		reader->failed = true;
	}
	reader->depth--;
}

static void
print_type_path(V0Reader *reader)
{
	print_path(reader, print_type_path, "<");
}

static void
print_value_path(V0Reader *reader)
{
	print_path(reader, print_value_path, "::<");
}

static void
print_abi(V0Reader *reader)
{
	Str abi = v0_eat(reader, 'C') ? STR("C") : v0_name(reader).text;
	v0_print(reader, "extern \"");
	while (abi.len) {
		v0_print_text(reader, str_cut(&abi, '_'));
		v0_print(reader, abi.len ? "-" : "");
	}
	v0_print(reader, "\" ");
}

static void
print_signature(V0Reader *reader)
{
	if (v0_eat(reader, 'U'))
		v0_print(reader, "unsafe ");
	if (v0_eat(reader, 'K'))
		print_abi(reader);
	print_list(reader, "fn(", print_type, ", ", ")");
	if (!v0_eat(reader, 'u')) {
		v0_print(reader, " -> ");
		print_type(reader);
	}
}

/* Associated types join the trait's own arguments, inside the same brackets. */
static void
print_dyn_trait(V0Reader *reader)
{
	print_type_path(reader);
	while (v0_eat(reader, 'p')) {
		bool reopens = !reader->muted && str_ends(buf_str(reader->out), STR(">"));
		reader->out->len -= reopens;
		v0_print(reader, reopens ? ", " : "<");
		v0_print_name(reader, v0_name(reader));
		v0_print(reader, " = ");
		print_argument(reader);
		v0_print(reader, ">");
	}
}

static void
print_dyn_traits(V0Reader *reader)
{
	print_list(reader, "", print_dyn_trait, " + ", "");
}

static void
print_optional_lifetime(V0Reader *reader, const char *before, const char *after)
{
	uint64_t index = v0_eat(reader, 'L') ? v0_number(reader) : 0;
	if (index) {
		v0_print(reader, before);
		print_lifetime(reader, index);
		v0_print(reader, after);
	}
}

static void
print_pattern(V0Reader *reader)
{
	v0_descend(reader);
	if (v0_eat(reader, 'R')) {
		print_const_argument(reader);
		v0_print(reader, "..=");
		print_const_argument(reader);
	} else if (v0_eat(reader, 'O')) {
		print_list(reader, "", print_pattern, " | ", "");
	} else {
		reader->failed |= !v0_eat(reader, 'N');
		v0_print(reader, "!null");
	}
	reader->depth--;
}

static void
print_compound_type(V0Reader *reader, char tag)
{
	if (tag == 'R' || tag == 'Q') {
		v0_print(reader, "&");
		print_optional_lifetime(reader, "", " ");
		v0_print(reader, tag == 'Q' ? "mut " : "");
		print_type(reader);
	} else if (tag == 'P' || tag == 'O') {
		v0_print(reader, tag == 'O' ? "*mut " : "*const ");
		print_type(reader);
	} else if (tag == 'A' || tag == 'S') {
		v0_print(reader, "[");
		print_type(reader);
		if (tag == 'A') {
			v0_print(reader, "; ");
			print_value(reader);
		}
		v0_print(reader, "]");
	} else if (tag == 'T') {
		print_tuple(reader, print_type);
	} else if (tag == 'F') {
		print_bound(reader, print_signature);
	} else if (tag == 'D') {
		v0_print(reader, "dyn ");
		print_bound(reader, print_dyn_traits);
		print_optional_lifetime(reader, " + ", "");
	} else if (tag == 'W') {
		print_type(reader);
		v0_print(reader, " is ");
		print_pattern(reader);
	} else if (tag == 'B') {
		print_earlier(reader, print_type);
	} else if (tag) {
		reader->at--;
		print_type_path(reader);
	}
}

static void
print_type(V0Reader *reader)
{
	v0_descend(reader);
	if (v0_eat(reader, 'w'))
		v0_print(reader, "#[splat] ");
	char tag = v0_next(reader);
	if (basic_type(tag))
		v0_print(reader, basic_type(tag));
	else
		print_compound_type(reader, tag);
	reader->depth--;
}

static void
print_integer(V0Reader *reader, char type)
{
	if (v0_eat(reader, 'n'))
		v0_print(reader, "-");
	Str digits = v0_digits(reader);
	uint64_t value;
	if (parse_hex(digits, &value)) {
		v0_print_decimal(reader, value);
	} else {
		v0_print(reader, "0x");
		v0_print_text(reader, digits);
	}
	if (reader->style == DEMANGLE_HASHED)
		v0_print(reader, basic_type(type));
}

static void
print_field(V0Reader *reader)
{
	v0_tagged_number(reader, 's');
	v0_print_name(reader, v0_name(reader));
	v0_print(reader, ": ");
	print_value(reader);
}

static void
print_variant(V0Reader *reader)
{
	print_value_path(reader);
	if (v0_eat(reader, 'T'))
		print_list(reader, "(", print_value, ", ", ")");
	else if (v0_eat(reader, 'S'))
		print_list(reader, " { ", print_field, ", ", " }");
	else
		reader->failed |= !v0_eat(reader, 'U');
}

static void
print_value(V0Reader *reader)
{
	v0_descend(reader);
	char tag = v0_next(reader);
	if (tag && strchr("htmyojaslxni", tag)) {
		print_integer(reader, tag);
	} else if (tag == 'b') {
		v0_print(reader, str_equal(v0_digits(reader), STR("0")) ? "false" : "true");
	} else if (tag == 'c') {
		v0_print_char(reader);
	} else if (tag == 'e' || (tag == 'R' && v0_eat(reader, 'e'))) {
		v0_print(reader, tag == 'e' ? "*" : "");
		v0_print_string(reader);
	} else if (tag == 'R' || tag == 'Q') {
		v0_print(reader, tag == 'Q' ? "&mut " : "&");
		print_value(reader);
	} else if (tag == 'A') {
		print_list(reader, "[", print_value, ", ", "]");
	} else if (tag == 'T') {
		print_tuple(reader, print_value);
	} else if (tag == 'V') {
		print_variant(reader);
	} else if (tag == 'B') {
		print_earlier(reader, print_value);
	} else {
		reader->failed |= tag != 'p';
		v0_print(reader, "_");
	}
	reader->depth--;
}

/* As in Rust's source, any argument but a literal stands in braces. */
static void
print_const_argument(V0Reader *reader)
{
	if (v0_eat(reader, 'B')) {
		print_earlier(reader, print_const_argument);
		return;
	}
	char tag = v0_peek(reader);
	bool braced = (tag == 'e' || (tag >= 'A' && tag <= 'Z')) &&
	              !str_starts(str_skip(reader->symbol, reader->at), STR("Re"));
	v0_print(reader, braced ? "{" : "");
	print_value(reader);
	v0_print(reader, braced ? "}" : "");
}

bool
demangle_v0(Buf *out, Str *rest, DemangleStyle style)
{
	V0Reader reader = v0_open(out, *rest, style);
	reader.muted = style == DEMANGLE_MAKER;
	print_value_path(&reader);
	reader.muted = style != DEMANGLE_MAKER;
	if (v0_peek(&reader) >= 'A' && v0_peek(&reader) <= 'Z') /* the instantiating crate */
		print_type_path(&reader);
	*rest = str_skip(*rest, reader.at);
	return !reader.failed;
}
/* NOLINTEND(misc-no-recursion) */
