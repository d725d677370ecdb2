#include "read/source/items.h"

#include <stdlib.h>

#include "read/source/tokens.h"

const char *const SHAPE_NAMES[SHAPE_COUNT] = {"", "match", "literal", "inline-always", "recursive"};

/* Judgements of what nobody writes by hand. */
enum { HUGE_MATCH = 400, HUGE_LITERAL = 1000 };

static bool
is_always_inline(Str token, Str *rest)
{
	return str_equal(token, STR("inline")) && eat_token(rest, STR("(")) &&
	       eat_token(rest, STR("always"));
}

/* Reads the rest of derive(a::B, C). */
static void
add_derives(Buf *names, Str *rest)
{
	Str last = {0};
	for (Str token; (token = next_token(rest)).len && token.ptr[0] != ')';) {
		if (token.ptr[0] == ',' && last.len)
			buf_printf(names, "%.*s ", STR_ARG(last));
		last = is_word(token.ptr[0]) ? token : STR("");
	}
	if (last.len)
		buf_printf(names, "%.*s ", STR_ARG(last));
}

static void
read_attributes(SourceItem *item, Str rest, Arena *arena)
{
	Buf names = {0};
	for (Str token; (token = next_token(&rest)).len;) {
		if (str_equal(token, STR("derive")) && eat_token(&rest, STR("(")))
			add_derives(&names, &rest);
		else if (is_always_inline(token, &rest))
			item->shape = SHAPE_ALWAYS_INLINE;
	}
	item->derives = names.len ? str_copy(arena, buf_str(&names)) : STR("");
	free(names.ptr);
}

static void
read_body(SourceItem *item, const Declaration *declaration)
{
	size_t arms = 0;
	size_t values = 0;
	Str rest = declaration->text;
	for (Str token; (token = next_token(&rest)).len;) {
		char first = token.ptr[0];
		arms += first == '=' && str_starts(rest, STR(">"));
		values += is_digit(first) || first == '"' || (first == '\'' && str_ends(token, STR("'")));
		if (declaration->kind == DECLARES_MACRO && str_equal(token, declaration->name) &&
		    eat_token(&rest, STR("!")))
			item->shape = SHAPE_RECURSIVE;
		else if (is_always_inline(token, &rest))
			item->shape = SHAPE_ALWAYS_INLINE;
	}
	if (declaration->kind == DECLARES_MACRO || (arms < HUGE_MATCH && values < HUGE_LITERAL))
		return;
	item->shape = arms >= HUGE_MATCH ? SHAPE_MATCH : SHAPE_LITERAL;
	item->size = arms >= HUGE_MATCH ? arms : values;
}

SourceItem
describe_item(const Declaration *declaration, Arena *arena)
{
	SourceItem item = {.line = declaration->line};
	read_attributes(&item, declaration->before, arena);
	read_body(&item, declaration);
	return item;
}

/* Each name is the last word outside angle brackets. */
ImplNames
impl_names(Str text)
{
	ImplNames names = {0};
	size_t depth = 0;
	next_token(&text);
	for (Str token; (token = next_token(&text)).len;) {
		if (!depth && (token.ptr[0] == '{' || str_equal(token, STR("where"))))
			break;
		if (token.ptr[0] == '<')
			depth++;
		else if (token.ptr[0] == '>' && depth)
			depth--;
		else if (!depth && str_equal(token, STR("for")))
			names = (ImplNames){names.type, {0}};
		else if (!depth && is_word(token.ptr[0]))
			names.type = token;
	}
	return names;
}
