#include "join/instances.h"

#include <stdlib.h>

#include "read/rust/defpath.h"
#include "read/rust/mono_name.h"
#include "read/rust/syntax.h"
#include "read/rust/type_text.h"

/* Types in impls in functions in impls: real code goes three or four deep. */
enum { MAX_NESTING = 32 };

/* A path that shows no impl header, read as far as its first item. */
typedef struct {
	Id item;
	Str type; /* the text so far, with any generic arguments */
	Str rest;
} Prefix;

typedef struct {
	const CrateNames *names;
	Str trait;      /* as the instance spells it; empty for an inherent impl */
	Id local_trait; /* if it is the crate's own */
} WantedImpl;

static Prefix
read_prefix(const CrateNames *names, Str path)
{
	Prefix prefix = {NO_ID, path, path};
	Buf defpath = {0};
	buf_add(&defpath, names->crate);
	for (Str rest = path; rest.len;) {
		buf_add(&defpath, PATH_SEPARATOR);
		buf_add(&defpath, first_word(cut_part(&rest, PATH_SEPARATOR)));
		Id id = intern_find(&names->paths, buf_str(&defpath));
		if (id == NO_ID)
			break;
		Str after_arguments = rest;
		if (str_starts(rest, STR("<")) && !str_starts(rest, STR("<impl ")))
			cut_part(&after_arguments, PATH_SEPARATOR);
		prefix = (Prefix){names->entries.items[id].is_item ? id : NO_ID, path, after_arguments};
		if (!names->entries.items[id].is_module)
			break;
	}
	prefix.type.len -= prefix.rest.len;
	str_eat_end(&prefix.type, PATH_SEPARATOR);
	free(defpath.ptr);
	return prefix;
}

/*
 * Unnamed constants lose their numbers in this spelling, so what is in one cannot be placed by
 * path.
 */
static Id
placed(const CrateNames *names, Id item)
{
	return item != NO_ID && defpath_is_unnamed_const(names_path(names, item)) ? NO_ID : item;
}

/*
 * An instance spells a trait by its public path and NAMES by its defining one, so only the ends
 * agree.
 */
static bool
implements_wanted(void *context, Id impl)
{
	const WantedImpl *wanted = context;
	Str trait = wanted->names->entries.items[impl].trait;
	Id local_trait = intern_find(&wanted->names->paths, trait);
	if (local_trait != NO_ID || wanted->local_trait != NO_ID)
		return local_trait == wanted->local_trait;
	return str_equal(defpath_last(trait), last_name(wanted->trait));
}

static Id
find_impl(CrateNames *names, ImplPath path, Id local_trait)
{
	WantedImpl wanted = {names, path.trait, local_trait};
	ImplHeader header = {path.self_type, generic_arguments(path.trait)};
	bool is_tied;
	Id impl = patterns_match(&names->impls, first_word(path.rest), header, implements_wanted,
	                         &wanted, &is_tied);
	return is_tied ? NO_ID : impl;
}

/* NOLINTBEGIN(misc-no-recursion): bounded by MAX_NESTING */

static Id resolve_path(CrateNames *names, Str path, int depth);

static Id
resolve_type(CrateNames *names, Str type, int depth)
{
	Str function = mono_function_of_type(type);
	return resolve_path(names, function.len ? function : type, depth + 1);
}

static Id
resolve_impl_path(CrateNames *names, ImplPath path, int depth)
{
	Id around = placed(names, read_prefix(names, path.scope).item);
	if (around != NO_ID)
		return around;
	Id trait = path.trait.len ? resolve_path(names, path.trait, depth + 1) : NO_ID;
	Id impl = find_impl(names, path, trait);
	if (impl != NO_ID)
		return impl;
	/*
	 * A closure, or a type declared in a function, has its impls there; a trait provides methods.
	 */
	Prefix type = read_prefix(names, path.self_type);
	bool is_item_itself = type.item != NO_ID && !type.rest.len;
	Id inner = is_item_itself ? NO_ID : resolve_type(names, path.self_type, depth);
	return trait != NO_ID ? trait : inner;
}

static Id
resolve_path(CrateNames *names, Str path, int depth)
{
	ImplPath impl_path;
	if (depth > MAX_NESTING)
		return NO_ID;
	if (mono_impl_path(path, &impl_path))
		return resolve_impl_path(names, impl_path, depth);
	Prefix prefix = read_prefix(names, path);
	if (placed(names, prefix.item) == NO_ID || !prefix.rest.len)
		return placed(names, prefix.item);
	Id impl = find_impl(names, (ImplPath){.self_type = prefix.type, .rest = prefix.rest}, NO_ID);
	return impl != NO_ID ? impl : prefix.item;
}

/* NOLINTEND(misc-no-recursion) */

Id
symbol_of_instance(CrateNames *names, Str item)
{
	Str dropped = mono_dropped_type(item);
	Id symbol = dropped.len ? resolve_type(names, dropped, 0) : resolve_path(names, item, 0);
	/* In an object file, a function that is not mangled has only its last name. */
	Id function = symbol == NO_ID ? intern_find(&names->functions, item) : NO_ID;
	return function == NO_ID ? symbol : names->function_paths.items[function];
}

Id
cause_of_instance(CrateNames *names, Str item, Id own)
{
	const char *arguments = str_find(item, STR("<"));
	for (Str rest = arguments ? str_between(arguments, str_end(item)) : STR(""); rest.len;) {
		Str part = {rest.ptr, token_length(rest)};
		Id cause = NO_ID;
		if (rest.ptr[0] == '{') {
			Str function = {rest.ptr, tree_length(rest)};
			cause = str_find(function, STR("@")) || str_starts(function, STR("{async "))
			            ? resolve_type(names, function, 0)
			            : resolve_path(names, inside_brackets(function), 0);
		} else if (is_word(rest.ptr[0])) {
			Str after = rest;
			part = type_next_path(&after);
			cause = placed(names, read_prefix(names, part).item);
		}
		if (cause != NO_ID && cause != own)
			return cause;
		rest = str_skip(rest, part.len);
	}
	return NO_ID;
}
