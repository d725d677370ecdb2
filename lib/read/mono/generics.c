#include "read/mono/generics.h"

#include "base/file.h"
#include "base/json/json.h"
#include "read/rust/mono_name.h"
#include "read/rust/syntax.h"

/* Appends the names and closures of PATH, without generic arguments. */
static void
add_outline(Buf *key, Str path)
{
	while (path.len) {
		Str segment = cut_part(&path, PATH_SEPARATOR);
		if (str_starts(segment, STR("<")))
			continue;
		buf_add(key, str_starts(segment, STR("{")) ? segment : first_word(segment));
		buf_add(key, PATH_SEPARATOR);
	}
}

/*
 * Sets the key to what NAME shares with all instances of its definition, and returns what varies. A
 * trait's own method, Trait::f, gets the key of <T as Trait>::f and matches any type.
 */
static ImplHeader
split_name(Buf *key, Str name)
{
	ImplPath path;
	key->len = 0;
	if (!mono_impl_path(name, &path)) {
		add_outline(key, name);
		return (ImplHeader){STR("_"), STR("")};
	}
	add_outline(key, path.trait.len ? path.trait : path.scope);
	add_outline(key, path.rest);
	return (ImplHeader){path.self_type, generic_arguments(path.trait)};
}

Generics
generics_load(const char *path)
{
	Generics generics = {.patterns = {.names_are_parameters = true}};
	Str text = file_map(path);
	if (!text.len)
		return generics;
	const Json *list = json_parse(text, (Place){file_name(path), 1}, &generics.arena);
	for (const Json *entry = json_elements(list); entry; entry = entry->next) {
		Str name = json_text(json_need(entry, "name"));
		ImplHeader header = split_name(&generics.key, name);
		patterns_add(&generics.patterns, buf_str(&generics.key), header, (Id)generics.list.count);
		VEC_PUSH(generics.list, (Generic){name, json_count(json_need(entry, "size_estimate"))});
	}
	return generics;
}

const Generic *
generics_find(Generics *generics, Str item)
{
	ImplHeader header = split_name(&generics->key, item);
	bool is_tied;
	Id id =
	    patterns_match(&generics->patterns, buf_str(&generics->key), header, NULL, NULL, &is_tied);
	return id == NO_ID ? NULL : &generics->list.items[id];
}
