#include "read/rust/type_text.h"

#include "read/rust/syntax.h"

/* Words that may stand in a type and are no item's name. */
static const char PRIMITIVES[] = "u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize "
                                 "f16 f32 f64 f128 bool char str true false _ "
                                 "mut const dyn fn for as impl unsafe extern";

bool
type_is_primitive(Str name)
{
	return str_is_listed(name, PRIMITIVES) || (name.len && is_digit(name.ptr[0]));
}

static Str
take_token(Str *rest)
{
	Str token = {rest->ptr, token_length(*rest)};
	*rest = str_skip(*rest, token.len);
	return token;
}

static void
skip_type(Str *rest)
{
	*rest = str_skip(*rest, first_type(*rest).len);
}

/* dyn [Binder { value: Trait(std::any::Any), bound_vars: [] }, ..] + 'static */
static void
add_trait_object(Buf *out, Str *rest)
{
	Str bounds = first_type(*rest);
	skip_type(rest);
	const char *trait = str_find(bounds, STR("value: Trait("));
	Str path = trait ? str_between(trait + strlen("value: Trait("), str_end(bounds)) : STR("");
	buf_add(out, trait ? STR("dyn ") : STR("_"));
	buf_add(out, type_next_path(&path));
}

static bool
is_unnameable(Str type)
{
	return str_starts(type, STR("Alias(")) || str_starts(type, STR("Binder {")) ||
	       str_starts(type, STR("Unevaluated")) || str_starts(type, STR("Const {")) ||
	       str_starts(type, STR("ValTree")) || str_starts(type, STR("Value("));
}

static bool
is_lifetime(Str token)
{
	static const char older_spellings[] =
	    "ReLateBound ReEarlyBound ReBound ReEarlyParam ReStatic ReErased ReFree";
	return token.ptr[0] == '\'' ? !str_ends(token, STR("'"))
	                            : str_is_listed(token, older_spellings);
}

static void
add_token(Buf *out, Str *rest)
{
	Str token = take_token(rest);
	if (is_lifetime(token)) {
		bool follows_reference = str_ends(buf_str(out), STR("&"));
		while (rest->len && !strchr(" ,>)", rest->ptr[0]))
			*rest = str_skip(*rest, tree_length(*rest));
		if (!follows_reference || !str_eat(rest, STR(" ")))
			buf_add(out, STR("'_"));
	} else {
		buf_add(out, is_digit(token.ptr[0]) ? str_cut(&token, '_') : token);
	}
	if (str_eat(rest, STR("/#")))
		take_token(rest);
}

void
type_from_debug(Buf *out, Str type)
{
	while (type.len) {
		if (str_starts(type, STR("dyn ["))) {
			add_trait_object(out, &type);
		} else if (is_unnameable(type)) {
			skip_type(&type);
			buf_add_char(out, '_');
		} else {
			add_token(out, &type);
		}
	}
}

Str
type_next_path(Str *rest)
{
	while (rest->len && !is_word(rest->ptr[0]))
		take_token(rest);
	Str path = *rest;
	for (Str after = *rest; after.len && is_word(after.ptr[0]); str_eat(&after, PATH_SEPARATOR)) {
		str_eat(&after, STR("r#"));
		take_token(&after);
		*rest = after;
	}
	path.len -= rest->len;
	return path;
}

void
type_shorten(Buf *out, Str type)
{
	while (type.len) {
		const char *start = type.ptr;
		Str path = type_next_path(&type);
		Str between = str_between(start, path.ptr);
		if (str_ends(path, STR("alloc::Global")) && str_eat_end(&between, STR(", ")))
			path.len = 0;
		buf_add(out, between);
		buf_add(out, last_name(path));
	}
}
