#include "demangle/definition.h"

#include <stdlib.h>

#include "demangle/demangle.h"

enum { MAX_NESTING = 4 };

/* The parts of an outline: "module::<impl Trait for Type>::item" or "<Type as Trait>::item". */
typedef struct {
	Str module, type, trait, item;
} Impl;

static bool
is_listed(Str word, const char *spaced_words)
{
	for (Str rest = str_from(spaced_words); rest.len;)
		if (str_equal(word, str_cut(&rest, ' ')))
			return true;
	return false;
}

/* Where the first MARK outside angle brackets stands, or null. Legacy writes -> as .> */
static const char *
find_outside(Str text, Str mark)
{
	size_t depth = 0;
	for (size_t i = 0; i < text.len; i++) {
		char c = text.ptr[i];
		if (c == '>' && i && (text.ptr[i - 1] == '-' || text.ptr[i - 1] == '.'))
			continue;
		if (!depth && c == mark.ptr[0] && str_starts(str_skip(text, i), mark))
			return text.ptr + i;
		depth += c == '<';
		depth -= c == '>' && depth;
	}
	return NULL;
}

/* Leaves what follows MARK in *TEXT and returns what precedes it; with no MARK, that is all. */
static Str
cut_outside(Str *text, Str mark)
{
	const char *end = str_end(*text);
	const char *found = find_outside(*text, mark);
	Str before = str_between(text->ptr, found ? found : end);
	*text = str_between(found ? found + mark.len : end, end);
	return before;
}

/* Adds PATH without its generic arguments and its parts in braces. */
static void
add_path(Buf *out, Str path)
{
	for (bool first = true; path.len; first = false) {
		Str segment = cut_outside(&path, STR("::"));
		size_t len = 0;
		while (len < segment.len && segment.ptr[len] != '<' && segment.ptr[len] != '{')
			len++;
		if (len && !first)
			buf_add(out, STR("::"));
		buf_add(out, (Str){segment.ptr, len});
	}
}

static bool
is_named_type(Str type)
{
	return find_outside(type, STR("::")) && (type.ptr[0] == '<' || is_word(type.ptr[0])) &&
	       !find_outside(type, STR(" ")) && !find_outside(type, STR("(")) &&
	       !str_ends(type, STR("}"));
}

/* What a reference or the like is of, is left open: v0 cannot tell &T from &String. */
static void
add_unnamed_type(Buf *out, Str type)
{
	static const char *const shapes[][2] = {
	    {"&mut ", "&mut _"}, {"&", "&_"},   {"*const ", "*const _"}, {"*mut ", "*mut _"},
	    {"()", "()"},        {"(", "(..)"}, {"dyn ", "dyn _"},       {"fn(", "fn(..)"},
	};
	for (size_t i = 0; i < COUNT_OF(shapes); i++) {
		if (str_starts(type, str_from(shapes[i][0]))) {
			buf_add(out, str_from(shapes[i][1]));
			return;
		}
	}
	if (str_starts(type, STR("[")))
		buf_add(out, find_outside(type, STR(";")) ? STR("[_; _]") : STR("[_]"));
	else if (is_listed(type, "str u8 usize char bool u16 u32 u64 u128 isize i8 i16 i32 i64 i128 "
	                         "f16 f32 f64 f128 !"))
		buf_add(out, type);
	else
		buf_add_char(out, '_');
}

static Str
crate_of(Str path)
{
	return str_cut(&path, ':');
}

/* The standard crates cannot name a type of any crate above them. */
static bool
is_out_of_sight(Str type, Str module)
{
	Str home = crate_of(type);
	Str crate = crate_of(module);
	if (!is_named_type(type) || type.ptr[0] == '<' || !is_listed(crate, "core alloc std") ||
	    str_equal(home, crate))
		return false;
	return !str_equal(home, STR("core")) &&
	       !(str_equal(home, STR("alloc")) && str_equal(crate, STR("std")));
}

/* For an impl that a v0 name gives. */
static bool
is_blanket(const Impl *impl)
{
	Str trait = impl->trait;
	if (str_eat(&trait, impl->module) && str_eat(&trait, STR("::")) &&
	    is_listed(crate_of(impl->module), "core alloc") &&
	    is_listed(
	        trait,
	        "Into TryInto TryFrom From IntoIterator IntoFuture Any Borrow BorrowMut ToString"))
		return true;
	return is_out_of_sight(impl->type, impl->module);
}

/* False if OUTLINE is a plain path. Of an impl within another's function, the inner one counts. */
static bool
split_impl(Str outline, Impl *impl)
{
	const Str mark = STR("::<impl ");
	impl->module = outline;
	for (const char *found; (found = find_outside(outline, mark));) {
		impl->module.len = (size_t)(found - impl->module.ptr);
		outline = str_between(found + mark.len, str_end(outline));
		impl->type = cut_outside(&outline, STR(">"));
	}
	if (find_outside(impl->type, STR(" for "))) {
		impl->trait = cut_outside(&impl->type, STR(" for "));
	} else if (!impl->type.len && str_eat(&outline, STR("<"))) {
		impl->trait = cut_outside(&outline, STR(">"));
		impl->type = cut_outside(&impl->trait, STR(" as "));
	}
	impl->item = outline;
	return impl->type.len > 0;
}

/* A type or trait may itself be declared in an impl's function; NESTING is how often. */
static void
add_outline(Buf *out, Str outline, Mangling mangling, int nesting) /* NOLINT(misc-no-recursion) */
{
	Impl impl = {0};
	if (nesting > MAX_NESTING || !split_impl(outline, &impl)) {
		add_path(out, outline);
		return;
	}
	if (mangling == MANGLING_V0 && impl.trait.len && is_blanket(&impl))
		impl.type = STR("_");
	bool is_named = is_named_type(impl.type);
	bool bracketed = impl.trait.len || !is_named;
	buf_add(out, bracketed ? STR("<") : STR(""));
	if (is_named)
		add_outline(out, impl.type, mangling, nesting + 1);
	else
		add_unnamed_type(out, impl.type);
	if (impl.trait.len) {
		buf_add(out, STR(" as "));
		add_outline(out, impl.trait, mangling, nesting + 1);
	}
	buf_add(out, bracketed ? STR(">") : STR(""));
	add_path(out, impl.item);
}

void
add_definition(Buf *out, Str symbol)
{
	Buf outline = {0};
	buf_reserve(&outline, symbol.len);
	Mangling mangling = demangle(&outline, symbol, DEMANGLE_OUTLINE);
	if (mangling == MANGLING_NONE)
		buf_add(out, symbol);
	else
		add_outline(out, buf_str(&outline), mangling, 0);
	free(outline.ptr);
}
