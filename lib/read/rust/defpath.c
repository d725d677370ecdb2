#include "read/rust/defpath.h"

#include "read/rust/syntax.h"

static void
respell_segment(Buf *out, Str segment)
{
	str_eat(&segment, STR("r#"));
	Str number = segment;
	bool is_unnamed = str_eat(&number, STR("{")) && str_eat_end(&number, STR("}"));
	Str name = first_word(number);
	number = str_skip(number, name.len);
	if (!str_eat(&number, STR("#"))) {
		buf_add(out, segment);
		return;
	}
	buf_add(out, is_unnamed ? STR("{{") : STR(""));
	buf_add(out, name);
	buf_add(out, is_unnamed ? STR("}}") : STR(""));
	if (!str_equal(number, STR("0"))) {
		buf_add_char(out, '[');
		buf_add(out, number);
		buf_add_char(out, ']');
	}
}

void
defpath_respell(Buf *out, Str path)
{
	if (!str_find(path, STR("#"))) {
		buf_add(out, path);
		return;
	}
	while (path.len) {
		respell_segment(out, cut_part(&path, PATH_SEPARATOR));
		if (path.len)
			buf_add(out, PATH_SEPARATOR);
	}
}

void
defpath_from_debug(Buf *out, Str text)
{
	text = str_cut(&text, ')');
	str_cut(&text, '~');
	text = str_trim(text);
	buf_add(out, str_cut(&text, '['));
	str_cut(&text, ']');
	defpath_respell(out, text);
}

Str
defpath_crate(Str path)
{
	str_eat(&path, PATH_SEPARATOR);
	return str_cut(&path, ':');
}

Str
defpath_parent(Str path)
{
	const char *separator = str_find_last(path, PATH_SEPARATOR);
	return separator ? str_between(path.ptr, separator) : STR("");
}

Str
defpath_last(Str path)
{
	const char *separator = str_find_last(path, PATH_SEPARATOR);
	return separator ? str_between(separator + 2, str_end(path)) : path;
}

Str
defpath_extend(Str path, Str prefix)
{
	Str rest = str_skip(path, prefix.len);
	str_eat(&rest, PATH_SEPARATOR);
	const char *separator = str_find(rest, PATH_SEPARATOR);
	return separator ? str_between(path.ptr, separator) : path;
}

bool
defpath_is_impl(Str path)
{
	return str_starts(defpath_last(path), STR("{{impl}}"));
}

bool
defpath_is_unnamed_const(Str path)
{
	return str_equal(first_word(defpath_last(path)), STR("_"));
}

bool
defpath_is_standard(Str path)
{
	return str_is_listed(defpath_crate(path), "std core alloc");
}

Str
defpath_module(Str path)
{
	do
		path = defpath_parent(path);
	while (defpath_is_unnamed_const(path));
	return path;
}

Str
defpath_item(Str path)
{
	const char *unnamed = str_find(path, STR("::{{"));
	if (!unnamed)
		return path;
	Str parent = str_between(path.ptr, unnamed);
	Str kind = first_word(str_between(unnamed + 4, str_end(path)));
	bool is_item = str_is_listed(kind, "impl extern global_asm use");
	return is_item ? defpath_extend(path, parent) : parent;
}

void
add_symbol_title(Buf *out, Str symbol, Str name)
{
	if (name.len && defpath_is_impl(symbol))
		buf_printf(out, "%.*s: %.*s", STR_ARG(defpath_module(symbol)), STR_ARG(name));
	else
		buf_add(out, symbol);
}
