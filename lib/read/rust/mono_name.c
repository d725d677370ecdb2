#include "read/rust/mono_name.h"

#include "read/rust/syntax.h"
#include "read/rust/type_text.h"

/* Tells the header in m::<impl Tr for u8>::f from the arguments in f::<impl Tr>. */
static bool
is_impl_segment(Str segment, Str rest)
{
	return str_starts(segment, STR("<impl ")) && rest.len && rest.ptr[0] != '{';
}

/* How much of TEXT is generic arguments or a closure, given the byte before it. */
static size_t
dropped_length(Str text, char before)
{
	if (text.ptr[0] == '<')
		return is_word(before) ? tree_length(text) : 0;
	Str rest = text;
	if (!str_eat(&rest, PATH_SEPARATOR) || !rest.len || is_word(rest.ptr[0]))
		return 0;
	Str segment = {rest.ptr, tree_length(rest)};
	rest = str_skip(rest, segment.len);
	str_eat(&rest, PATH_SEPARATOR);
	return is_impl_segment(segment, rest) ? 0 : segment.len + 2;
}

void
mono_definition(Buf *out, Str item)
{
	const char *kept = item.ptr;
	for (size_t at = 0; at < item.len;) {
		char c = item.ptr[at];
		if (c != ':' && c != '<' && c != '\'' && c != '"') {
			at++;
			continue;
		}
		Str rest = str_skip(item, at);
		size_t dropped = dropped_length(rest, (char)(at ? item.ptr[at - 1] : ' '));
		if (dropped) {
			buf_add(out, str_between(kept, rest.ptr));
			kept = rest.ptr + dropped;
		}
		at += dropped ? dropped : token_length(rest);
	}
	buf_add(out, str_between(kept, str_end(item)));
}

void
add_spoken_name(Buf *out, Str def)
{
	while (def.len) {
		const char *start = def.ptr;
		Str path = type_next_path(&def);
		buf_add(out, str_between(start, path.ptr));
		Str rest = path;
		while (str_find(rest, PATH_SEPARATOR) && (rest.ptr[0] < 'A' || rest.ptr[0] > 'Z'))
			rest = str_after(rest, PATH_SEPARATOR);
		if (rest.len && rest.len < path.len && (rest.ptr[0] < 'A' || rest.ptr[0] > 'Z'))
			buf_printf(out, "%.*s::", STR_ARG(first_word(path)));
		buf_add(out, rest);
	}
}

bool
mono_impl_path(Str item, ImplPath *path)
{
	*path = (ImplPath){.rest = item};
	while (path->rest.len) {
		Str segment = cut_part(&path->rest, PATH_SEPARATOR);
		Str header = inside_brackets(segment);
		if (segment.ptr == item.ptr && str_starts(segment, STR("<"))) {
			path->self_type = cut_part(&header, STR(" as "));
			path->trait = header;
			return true;
		}
		if (is_impl_segment(segment, path->rest)) {
			str_eat(&header, STR("impl "));
			Str first = cut_part(&header, STR(" for "));
			path->scope = str_between(item.ptr, segment.ptr - 2);
			path->self_type = header.len ? header : first;
			path->trait = header.len ? first : header;
			return true;
		}
	}
	return false;
}

Str
mono_dropped_type(Str item)
{
	bool is_glue = (str_eat(&item, STR("std::ptr::")) || str_eat(&item, STR("core::ptr::"))) &&
	               (str_eat(&item, STR("drop_in_place::")) || str_eat(&item, STR("drop_glue::")));
	return is_glue ? inside_brackets(item) : STR("");
}

Str
mono_function_of_type(Str type)
{
	if (!str_ends(type, STR("}")) && !str_starts(type, STR("[closure@")))
		return STR("");
	if (is_word(type.ptr[0])) { /* fn(u8) -> State {State::Held} */
		while (type.len && tree_length(type) < type.len)
			type = str_skip(type, tree_length(type));
		return inside_brackets(type);
	}
	Str inside =
	    str_starts(type, STR("&")) || str_starts(type, STR("*")) ? STR("") : inside_brackets(type);
	if (str_eat(&inside, STR("async fn body of "))) {
		str_eat_end(&inside, STR("()"));
		return inside;
	}
	str_cut(&inside, '@');
	return inside;
}
