#include "analyse/generics/qualify.h"

#include "read/rust/defpath.h"
#include "read/rust/syntax.h"
#include "read/rust/type_text.h"

CrateNames *
qualifier_names(Qualifier *qualifier, Id unit)
{
	return names_of_unit(&qualifier->names, build_name(&qualifier->workspace->build, unit));
}

static void
index_last_names(Qualifier *qualifier, Id unit, const CrateNames *names)
{
	for (Id path = 0; path < names->entries.count; path++) {
		Str name = defpath_last(names_path(names, path));
		if (!names->entries.items[path].is_item || !name.len || !is_word(name.ptr[0]))
			continue;
		Id id = intern_in(&qualifier->last_names, unit, name);
		if (id == qualifier->last_paths.count)
			VEC_PUSH(qualifier->last_paths, path);
		else
			qualifier->last_paths.items[id] = NO_ID;
	}
}

Qualifier
qualifier_open(const Workspace *workspace)
{
	Qualifier qualifier = {.workspace = workspace};
	if (has_file(workspace->folder, "names.tsv"))
		qualifier.names = names_load(path_in(workspace->folder, "names.tsv").items[0]);
	for (Id unit = 0; unit < workspace->build.units.count; unit++) {
		if (workspace->build.units.items[unit].kind != UNIT_LIB)
			continue;
		const CrateNames *names = qualifier_names(&qualifier, unit);
		Id id = intern(&qualifier.libraries, workspace->facts[unit].crate);
		if (id == qualifier.library_units.count)
			VEC_PUSH(qualifier.library_units, unit);
		if (names) {
			qualifier.library_units.items[id] = unit;
			index_last_names(&qualifier, unit, names);
		}
	}
	return qualifier;
}

/* Whether PATH, without its crate, leads through the modules of NAMES and not out of them. */
static bool
is_defined_in(Qualifier *qualifier, const CrateNames *names, Str path)
{
	qualifier->path.len = 0;
	buf_add(&qualifier->path, names->crate);
	while (path.len) {
		buf_add(&qualifier->path, PATH_SEPARATOR);
		buf_add(&qualifier->path, first_word(cut_part(&path, PATH_SEPARATOR)));
		Id id = intern_find(&names->paths, buf_str(&qualifier->path));
		if (id == NO_ID)
			return false;
		if (names->entries.items[id].is_item)
			break;
	}
	return true;
}

/* Appends the path that defines what LIBRARY exports as PATH, if that can be told. */
static bool
add_reexported(Qualifier *qualifier, Id library, Str path, Buf *out)
{
	const CrateNames *names = qualifier_names(qualifier, library);
	if (!names || is_defined_in(qualifier, names, path))
		return false;
	while (path.len) {
		Str name = cut_part(&path, PATH_SEPARATOR);
		Id id = intern_find_in(&qualifier->last_names, library, name);
		if (id == NO_ID || qualifier->last_paths.items[id] == NO_ID)
			continue;
		buf_add(out, names_path(names, qualifier->last_paths.items[id]));
		buf_add(out, path.len ? PATH_SEPARATOR : STR(""));
		buf_add(out, path);
		return true;
	}
	return false;
}

/* Returns the unit that PATH is of, or NO_ID. */
static Id
add_path(Qualifier *qualifier, Id unit, const CrateNames *own, Str path, Buf *out)
{
	/* A derive makes a crate visible as config::_::_serde. */
	const char *alias = str_find(path, STR("_::_"));
	if (alias && (alias == path.ptr || alias[-1] == ':'))
		path = str_between(alias + strlen("_::_"), str_end(path));
	else if (own && is_defined_in(qualifier, own, path)) {
		buf_printf(out, "%.*s::%.*s", STR_ARG(own->crate), STR_ARG(path));
		return unit;
	}
	Str rest = path;
	Str crate = cut_part(&rest, PATH_SEPARATOR);
	if (rest.len && (str_equal(crate, STR("core")) || str_equal(crate, STR("alloc")))) {
		buf_add(out, STR("std::"));
		buf_add(out, rest);
		return NO_ID;
	}
	Id id = rest.len ? intern_find(&qualifier->libraries, crate) : NO_ID;
	Id library = id == NO_ID ? NO_ID : qualifier->library_units.items[id];
	if (library == NO_ID || !add_reexported(qualifier, library, rest, out))
		buf_add(out, path);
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
qualify(Qualifier *qualifier, Id unit, Str text, Buf *out, IdList *mentioned)
{
	const CrateNames *own = qualifier_names(qualifier, unit);
	for (char before = ' '; text.len; before = text.ptr[-1]) {
		bool is_path = starts_path(text, before);
		Str part = {text.ptr, is_path ? path_length(text) : token_length(text)};
		Id home = NO_ID;
		text = str_skip(text, part.len);
		/* The crate may have a module u32, which is not the type. */
		if (is_path && (!type_is_primitive(part) || str_starts(text, STR("::<impl "))))
			home = add_path(qualifier, unit, own, part, out);
		else
			buf_add(out, part);
		if (home != NO_ID)
			VEC_PUSH(*mentioned, home);
	}
}
