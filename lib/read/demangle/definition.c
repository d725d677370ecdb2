#include "read/demangle/definition.h"

#include <stdlib.h>

#include "read/demangle/demangle.h"
#include "read/rust/mono_name.h"
#include "read/rust/syntax.h"
#include "read/rust/type_text.h"

enum { MAX_NESTING = 4 };

/* The parts of an outline: "module::<impl Trait for Type>::item" or "<Type as Trait>::item". */
typedef struct {
	Str module, type, trait, item;
} Impl;

/* Whether MARK stands in TEXT outside brackets. */
static bool
has_outside(Str text, Str mark)
{
	size_t len = text.len;
	return cut_part(&text, mark).len < len;
}

/* Adds PATH without its generic arguments and its parts in braces. */
static void
add_path(Buf *out, Str path)
{
	for (bool first = true; path.len; first = false) {
		Str name = first_word(cut_part(&path, PATH_SEPARATOR));
		if (name.len && !first)
			buf_add(out, PATH_SEPARATOR);
		buf_add(out, name);
	}
}

/* A bare name is a type parameter, unless the text IS_LOCAL: spelled without its own crate. */
static bool
is_named_type(Str type, bool is_local)
{
	return type.len && (type.ptr[0] == '<' || is_word(type.ptr[0])) &&
	       (has_outside(type, PATH_SEPARATOR) || (is_local && !type_is_primitive(type))) &&
	       !has_outside(type, STR(" ")) && !str_starts(type, STR("fn(")) &&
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
		buf_add(out, has_outside(inside_brackets(type), STR(";")) ? STR("[_; _]") : STR("[_]"));
	else if (type_is_primitive(type) || str_equal(type, STR("!")))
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
	if (!is_named_type(type, false) || type.ptr[0] == '<' ||
	    !str_is_listed(crate, "core alloc std") || str_equal(home, crate))
		return false;
	return !str_equal(home, STR("core")) &&
	       !(str_equal(home, STR("alloc")) && str_equal(crate, STR("std")));
}

/* For an impl that a v0 name gives. */
static bool
is_blanket(const Impl *impl)
{
	static const char conversions[] =
	    "Into TryInto TryFrom From IntoIterator IntoFuture Any Borrow BorrowMut ToString";
	Str trait = impl->trait;
	if (!trait.len)
		return false;
	if (str_is_listed(crate_of(impl->module), "core alloc") && str_eat(&trait, impl->module) &&
	    str_eat(&trait, PATH_SEPARATOR) && str_is_listed(trait, conversions))
		return true;
	return is_out_of_sight(impl->type, impl->module);
}

/* False if OUTLINE is a plain path. Of an impl within another's function, the inner one counts. */
static bool
split_impl(Str outline, Impl *impl)
{
	Str header = {0};
	for (Str rest = outline; rest.len;) {
		Str segment = cut_part(&rest, PATH_SEPARATOR);
		if (str_starts(segment, STR("<"))) {
			header = inside_brackets(segment);
			impl->module = str_between(outline.ptr, segment.ptr);
			impl->item = rest;
		}
	}
	str_eat_end(&impl->module, PATH_SEPARATOR);
	if (!str_eat(&header, STR("impl "))) {
		impl->type = cut_part(&header, STR(" as "));
		impl->trait = header;
	} else if (has_outside(header, STR(" for "))) {
		impl->trait = cut_part(&header, STR(" for "));
		impl->type = header;
	} else {
		impl->type = header;
	}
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
	if (mangling == MANGLING_V0 && is_blanket(&impl))
		impl.type = STR("_");
	bool is_named = is_named_type(impl.type, mangling == MANGLING_NONE);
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
	buf_add(out, bracketed ? STR(">::") : PATH_SEPARATOR);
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

/* A type needs its crate while the outline is read, so OWN goes by a name that no crate can have.
 */
void
add_local_definition(Buf *out, Str symbol, CrateId own)
{
	Buf hashed = {0};
	Buf outline = {0};
	Mangling mangling = demangle(&hashed, symbol, DEMANGLE_HASHED_OUTLINE);
	add_respelled(&outline, buf_str(&hashed), own, STR("crate::"));
	hashed.len = 0;
	if (mangling == MANGLING_NONE)
		buf_add(&hashed, symbol);
	else
		add_outline(&hashed, buf_str(&outline), mangling, 0);
	add_respelled(out, buf_str(&hashed), (CrateId){.name = STR("crate")}, STR(""));
	free(hashed.ptr);
	free(outline.ptr);
}

void
add_definition_of_name(Buf *out, Str function)
{
	Buf outline = {0};
	mono_definition(&outline, function);
	add_outline(out, buf_str(&outline), MANGLING_NONE, 0);
	free(outline.ptr);
}
