#include "read/profile/items.h"

#include <stdlib.h>

#include "read/profile/evidence.h"
#include "read/rust/defpath.h"
#include "read/rust/syntax.h"
#include "read/rust/type_text.h"

typedef struct {
	const char *kind;    /* null for a macro or an extern crate, which cost next to nothing */
	const char *keyword; /* what its name starts with */
} Kind;

typedef struct {
	Evidence evidence;
	Str unit;
	TableWriter *out;
	Buf text, path;
} ItemPrinter;

static bool
is_module(const Keys *keys, Str path)
{
	return intern_find(&keys->paths, path) < keys->module_count;
}

/*
 * An item of a module; or an impl in an unnamed constant there, which is how derives hide theirs.
 */
static bool
is_symbol(const Keys *keys, Str path)
{
	Str scope = defpath_parent(path);
	while (defpath_is_impl(path) && defpath_is_unnamed_const(scope))
		scope = defpath_parent(scope);
	for (; defpath_parent(scope).len; scope = defpath_parent(scope))
		if (!is_module(keys, scope))
			return false;
	return str_equal(scope, keys->crate);
}

static Kind
kind_of(const KnownItem *definition, Str path)
{
	Str last = defpath_last(path);
	if (defpath_is_impl(path))
		return (Kind){"impl", "impl"};
	if (str_starts(last, STR("{{")))
		return (Kind){0};
	if (definition->roles & DEFINES_DATA_TYPE)
		return definition->has_variants ? (Kind){"enum", "enum"} : (Kind){"struct", "struct"};
	if (definition->roles & DEFINES_TRAIT)
		return (Kind){"trait", "trait"};
	if (definition->roles & DEFINES_FUNCTION)
		return (Kind){"function", "fn"};
	if (definition->roles & DEFINES_STATIC)
		return (Kind){"static", "static"};
	if (definition->roles & DEFINES_BODY)
		return (Kind){"const", "const"};
	return definition->roles & DEFINES_TYPE ? (Kind){"typealias", "type"} : (Kind){0};
}

/* The id of the crate's own type or trait that a type spells as PATH, or NO_ID. */
static Id
find_local(ItemPrinter *printer, Str path)
{
	const Evidence *evidence = &printer->evidence;
	printer->path.len = 0;
	buf_printf(&printer->path, "%.*s::", STR_ARG(evidence->keys->crate));
	defpath_respell(&printer->path, path);
	Id id = intern_find(&evidence->keys->paths, buf_str(&printer->path));
	bool is_type = id != NO_ID &&
	               (evidence->definitions.items[id].roles & (DEFINES_DATA_TYPE | DEFINES_TRAIT));
	return is_type ? id : NO_ID;
}

static bool
is_parameter(ItemPrinter *printer, Str path)
{
	return path.len && !str_find(path, PATH_SEPARATOR) && !type_is_primitive(path) &&
	       find_local(printer, path) == NO_ID;
}

static void
add_once(StrList *list, Str text)
{
	for (size_t i = 0; i < list->count; i++)
		if (str_equal(list->items[i], text))
			return;
	VEC_PUSH(*list, text);
}

static void
add_joined(Buf *text, StrList parts, Str separator)
{
	for (size_t i = 0; i < parts.count; i++) {
		buf_add(text, i ? separator : STR(""));
		buf_add(text, parts.items[i]);
	}
}

static void
add_parameters(ItemPrinter *printer, const KnownItem *impl)
{
	StrList parameters = {0};
	for (size_t i = 0; i < impl->types.count; i++) {
		for (Str rest = impl->types.items[i]; rest.len;) {
			Str path = type_next_path(&rest);
			if (is_parameter(printer, path))
				add_once(&parameters, path);
		}
	}
	buf_add(&printer->text, parameters.count ? STR("<") : STR(""));
	add_joined(&printer->text, parameters, STR(", "));
	buf_add(&printer->text, parameters.count ? STR("> ") : STR(" "));
	free(parameters.items);
}

typedef void TypeWriter(ItemPrinter *printer, Str type);

static void
add_short_type(ItemPrinter *printer, Str type)
{
	type_shorten(&printer->text, type);
}

static void
add_type_pattern(ItemPrinter *printer, Str type)
{
	while (type.len) {
		const char *start = type.ptr;
		Str path = type_next_path(&type);
		buf_add(&printer->text, str_between(start, path.ptr));
		buf_add(&printer->text, is_parameter(printer, path) ? STR("_") : path);
	}
}

static void
add_trait_arguments(ItemPrinter *printer, const KnownItem *impl, TypeWriter *add_type)
{
	for (size_t i = 1; i < impl->types.count; i++) {
		buf_add(&printer->text, i == 1 ? STR("<") : STR(", "));
		add_type(printer, impl->types.items[i]);
	}
	buf_add(&printer->text, impl->types.count > 1 ? STR(">") : STR(""));
}

static void
put_built_text(ItemPrinter *printer)
{
	put_text(printer->out, buf_str(&printer->text));
	printer->text.len = 0;
}

static void
put_impl_name(ItemPrinter *printer, const KnownItem *impl, Str trait)
{
	if (impl->types.count) {
		buf_add(&printer->text, STR("impl"));
		add_parameters(printer, impl);
		buf_add(&printer->text, defpath_last(trait));
		add_trait_arguments(printer, impl, add_short_type);
		buf_add(&printer->text, trait.len ? STR(" for ") : STR(""));
		add_short_type(printer, impl->types.items[0]);
	}
	put_built_text(printer);
}

static void
put_list(ItemPrinter *printer, StrList list, Str separator)
{
	VEC_SORT(list, compare_strs);
	add_joined(&printer->text, list, separator);
	put_built_text(printer);
	free(list.items);
}

/* The orphan rule looks through references, Box and Pin, and no further. */
static Str
outermost_path(Str type)
{
	for (;;) {
		while (str_eat(&type, STR("&")) || str_eat(&type, STR("mut ")) ||
		       str_eat(&type, STR("dyn "))) {
		}
		Str path = type.len && is_word(type.ptr[0]) ? type_next_path(&type) : STR("");
		if (!(str_ends(path, STR("::boxed::Box")) || str_ends(path, STR("::pin::Pin"))) ||
		    !str_eat(&type, STR("<")))
			return path;
	}
}

static StrList
anchors_of(ItemPrinter *printer, const KnownItem *impl)
{
	const Keys *keys = printer->evidence.keys;
	StrList anchors = {0};
	for (size_t i = 0; i < impl->types.count; i++) {
		Id type = find_local(printer, outermost_path(impl->types.items[i]));
		if (type != NO_ID)
			add_once(&anchors, key_path(keys, type));
	}
	if (impl->trait != NO_ID &&
	    (printer->evidence.definitions.items[impl->trait].roles & DEFINES_TRAIT))
		add_once(&anchors, key_path(keys, impl->trait));
	return anchors;
}

static void
put_impl(ItemPrinter *printer, const KnownItem *impl)
{
	const Keys *keys = printer->evidence.keys;
	Str trait = key_path(keys, impl->trait);
	put_impl_name(printer, impl, trait);
	if (impl->types.count)
		add_type_pattern(printer, impl->types.items[0]);
	put_built_text(printer);
	buf_add(&printer->text, trait);
	add_trait_arguments(printer, impl, add_type_pattern);
	put_built_text(printer);
	StrList members = {0};
	for (size_t i = 0; i < impl->members.count; i++)
		VEC_PUSH(members, defpath_last(key_path(keys, impl->members.items[i])));
	put_list(printer, members, STR(" "));
	put_list(printer, anchors_of(printer, impl), STR(","));
}

static void
put_item(ItemPrinter *printer, Id id, Kind kind)
{
	Str path = key_path(printer->evidence.keys, id);
	if (printer->unit.len)
		put_text(printer->out, printer->unit);
	put_text(printer->out, path);
	put_field(printer->out, str_from(kind.kind));
	if (defpath_is_impl(path)) {
		put_impl(printer, &printer->evidence.definitions.items[id]);
	} else {
		buf_printf(&printer->text, "%s %.*s", kind.keyword,
		           STR_ARG(first_word(defpath_last(path))));
		for (int column = 0; column < 5; column++) /* the name, and four that only impls have */
			put_built_text(printer);
	}
	end_row(printer->out);
}

void
put_items(Profile *profile, Str unit, TableWriter *out)
{
	Keys *keys = keys_open(profile);
	keys_require(keys, "-n", true);
	ItemPrinter printer = {.evidence = evidence_gather(keys), .unit = unit, .out = out};
	Id *sorted = intern_sorted(&keys->paths);
	for (size_t i = 0; i < intern_count(&keys->paths); i++) {
		Id id = sorted[i];
		Str path = key_path(keys, id);
		Kind kind = kind_of(&printer.evidence.definitions.items[id], path);
		if (str_equal(path, keys->crate))
			put_item(&printer, id, (Kind){"crate", "crate"});
		else if (id < keys->module_count && is_symbol(keys, path))
			put_item(&printer, id, (Kind){"module", "mod"});
		if (kind.kind && is_symbol(keys, path))
			put_item(&printer, id, kind);
	}
	free(sorted);
	free(printer.text.ptr);
	free(printer.path.ptr);
	evidence_free(&printer.evidence);
	keys_close(keys);
}
