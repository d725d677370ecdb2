#include "analyse/generics/qualify.h"

#include <stdlib.h>

#include "load/upstream.h"
#include "read/rust/defpath.h"
#include "read/rust/syntax.h"
#include "read/rust/type_text.h"

Qualifier
qualifier_open(const Codebase *codebase)
{
	size_t count = codebase->build.units.count;
	Qualifier qualifier = {codebase, .is_indexed = xcalloc(count, sizeof(bool))};
	EdgeList libraries = {0};
	for (Id unit = 0; unit < count; unit++) {
		Range modules = codebase->crates[unit].modules;
		for (Id id = modules.first; id < range_end(modules); id++)
			intern_in(&qualifier.modules, unit, codebase->modules.items[id].path);
		if (codebase->build.units.items[unit].kind == UNIT_LIB)
			VEC_PUSH(
			    libraries,
			    (Edge){intern(&qualifier.libraries, codebase->recording->facts[unit].crate), unit});
	}
	qualifier.namesakes = graph_build(count, libraries.items, libraries.count);
	free(libraries.items);
	return qualifier;
}

static Ids
libraries_named(const Qualifier *qualifier, Str crate)
{
	Id id = intern_find(&qualifier->libraries, crate);
	return id == NO_ID ? (Ids){0} : graph_targets(&qualifier->namesakes, id);
}

/* Of several, the one whose id the spelling has. Failing that, one upstream, and one with symbols.
 */
static Id
library_meant(const Qualifier *qualifier, Spelling spelling, Str crate)
{
	Recording *recording = qualifier->codebase->recording;
	Ids libraries = libraries_named(qualifier, crate);
	Id best = libraries.count ? libraries.items[0] : NO_ID;
	for (size_t i = 0, most = 0; libraries.count > 1 && i < libraries.count; i++) {
		Id library = libraries.items[i];
		Str id = unit_text(recording, library, "crate_id");
		bool is_named = str_eat_end(&id, STR("]")) && str_find(spelling.crates, id);
		size_t points = 4U * is_named + 2U * is_downstream(recording, spelling.unit, library) +
		                qualifier->codebase->crates[library].code.listed;
		best = points > most ? library : best;
		most = MAX(most, points);
	}
	return best;
}

/* Appends PATH, which starts with the crate of UNIT. */
static void
add_versioned(const Qualifier *qualifier, Id unit, Str path, Buf *out)
{
	const Recording *recording = qualifier->codebase->recording;
	Str crate = first_word(path);
	Ids libraries = libraries_named(qualifier, crate);
	bool has_versions = false;
	for (size_t i = 1; i < libraries.count; i++)
		has_versions |= !str_equal(unit_text(recording, libraries.items[0], "version"),
		                           unit_text(recording, libraries.items[i], "version"));
	buf_add(out, crate);
	if (has_versions)
		buf_printf(out, "@%s", unit_text(recording, unit, "version").ptr);
	buf_add(out, str_skip(path, crate.len));
}

/* Whether PATH, without its crate, leads through the modules of UNIT and not out of them. */
static bool
is_defined_in(Qualifier *qualifier, Id unit, Str path)
{
	const Codebase *codebase = qualifier->codebase;
	qualifier->path.len = 0;
	buf_add(&qualifier->path, codebase->crates[unit].name);
	while (path.len) {
		buf_add(&qualifier->path, PATH_SEPARATOR);
		buf_add(&qualifier->path, first_word(cut_part(&path, PATH_SEPARATOR)));
		Id symbol = find_symbol(codebase, unit, buf_str(&qualifier->path));
		if ((symbol != NO_ID && is_item(&codebase->symbols[symbol])) ||
		    defpath_is_unnamed_const(buf_str(&qualifier->path)))
			break;
		if (symbol == NO_ID &&
		    intern_find_in(&qualifier->modules, unit, buf_str(&qualifier->path)) == NO_ID)
			return false;
	}
	return true;
}

static void
index_last_names(Qualifier *qualifier, Id unit)
{
	Range own = qualifier->codebase->crates[unit].symbols;
	for (Id id = own.first; id < range_end(own) && !qualifier->is_indexed[unit]; id++) {
		const Symbol *symbol = &qualifier->codebase->symbols[id];
		Str name = defpath_last(symbol->path);
		if (!is_item(symbol) || !name.len || !is_word(name.ptr[0]))
			continue;
		Id known = intern_in(&qualifier->last_names, unit, name);
		if (known == qualifier->last_symbols.count)
			VEC_PUSH(qualifier->last_symbols, id);
		else
			qualifier->last_symbols.items[known] = NO_ID;
	}
	qualifier->is_indexed[unit] = true;
}

/* Appends the path that defines what LIBRARY exports as PATH, if that can be told. */
static bool
add_reexported(Qualifier *qualifier, Id library, Str path, Buf *out)
{
	if (!qualifier->codebase->crates[library].code.listed ||
	    is_defined_in(qualifier, library, path))
		return false;
	index_last_names(qualifier, library);
	while (path.len) {
		Id id = intern_find_in(&qualifier->last_names, library, cut_part(&path, PATH_SEPARATOR));
		if (id == NO_ID || qualifier->last_symbols.items[id] == NO_ID)
			continue;
		add_versioned(qualifier, library,
		              qualifier->codebase->symbols[qualifier->last_symbols.items[id]].path, out);
		buf_add(out, path.len ? PATH_SEPARATOR : STR(""));
		buf_add(out, path);
		return true;
	}
	return false;
}

/* Returns the unit that PATH is of, or NO_ID. */
static Id
add_path(Qualifier *qualifier, Spelling spelling, Str path, Buf *out)
{
	const Crate *own = &qualifier->codebase->crates[spelling.unit];
	/* A derive makes a crate visible as config::_::_serde. */
	const char *alias = str_find(path, STR("_::_"));
	if (alias && (alias == path.ptr || alias[-1] == ':'))
		path = str_between(alias + strlen("_::_"), str_end(path));
	else if (own->code.listed && is_defined_in(qualifier, spelling.unit, path)) {
		add_versioned(qualifier, spelling.unit, own->name, out);
		buf_add(out, PATH_SEPARATOR);
		buf_add(out, path);
		return spelling.unit;
	}
	Str rest = path;
	Str crate = cut_part(&rest, PATH_SEPARATOR);
	if (rest.len && (str_equal(crate, STR("core")) || str_equal(crate, STR("alloc")))) {
		buf_add(out, STR("std::"));
		buf_add(out, rest);
		return NO_ID;
	}
	Id library = rest.len ? library_meant(qualifier, spelling, crate) : NO_ID;
	if (library == NO_ID)
		buf_add(out, path);
	else if (!add_reexported(qualifier, library, rest, out))
		add_versioned(qualifier, library, path, out);
	return library;
}

/* A word after :: is a member, and one after { or # is part of a closure's name. */
static bool
starts_path(Str rest, char before)
{
	return is_word(rest.ptr[0]) && !is_digit(rest.ptr[0]) && before != ':' && before != '#' &&
	       !str_starts(rest, STR("closure#")) && !str_starts(rest, STR("closure@"));
}

static size_t
path_length(Str text)
{
	size_t length = token_length(text);
	for (Str rest = str_skip(text, length);
	     str_eat(&rest, PATH_SEPARATOR) && rest.len && is_word(rest.ptr[0]);
	     rest = str_skip(text, length))
		length += PATH_SEPARATOR.len + token_length(rest);
	return length;
}

void
qualify(Qualifier *qualifier, Spelling spelling, Str text, Buf *out, IdList *mentioned)
{
	for (char before = ' '; text.len; before = text.ptr[-1]) {
		bool is_path = starts_path(text, before);
		Str part = {text.ptr, is_path ? path_length(text) : token_length(text)};
		Id home = NO_ID;
		text = str_skip(text, part.len);
		/* The crate may have a module u32, which is not the type. */
		if (is_path && (!type_is_primitive(part) || str_starts(text, STR("::<impl "))))
			home = add_path(qualifier, spelling, part, out);
		else
			buf_add(out, part);
		if (home != NO_ID)
			VEC_PUSH(*mentioned, home);
	}
}
