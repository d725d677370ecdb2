#include "read/profile/keys.h"

#include <stdlib.h>

#include "read/rust/defpath.h"
#include "read/rust/syntax.h"
#include "read/rust/type_text.h"

#define DEBUG_ID STR("DefId(")
#define LOCAL_DEBUG_ID STR("DefId(0:")

/* The first of a pair, or the id in a wrapper. */
static Str
unwrap(Str key)
{
	while (str_eat(&key, STR("(")) || str_eat(&key, STR("LocalModDefId(")) ||
	       str_eat(&key, STR("ModDefId(")) || str_eat(&key, STR("LocalModId("))) {
	}
	return key;
}

/* The DefPath that KEY is, in either of rustc's spellings, or empty. It is in keys->path. */
static Str
read_path(Keys *keys, Str key)
{
	key = unwrap(key);
	keys->path.len = 0;
	if (str_starts(key, DEBUG_ID)) {
		defpath_from_debug(&keys->path, key);
		return buf_str(&keys->path);
	}
	size_t len = 0;
	while (len < key.len && (is_word(key.ptr[len]) || (len && strchr(":{}[]#'", key.ptr[len]))))
		len++;
	if (len == key.len || key.ptr[len] == ',')
		defpath_respell(&keys->path, (Str){key.ptr, len});
	return buf_str(&keys->path);
}

static void
set_crate(Keys *keys, Str name)
{
	if (name.len)
		keys->crate = intern_key(&keys->paths, intern(&keys->paths, name));
}

/*
 * A crate is often compiled against another of its name: a binary and its library, or two versions.
 */
static void
find_crate(Keys *keys)
{
	Profile *profile = keys->profile;
	Event event;
	for (size_t next = 0; profile_next_query(profile, &next, KEY_IS_LOCAL, &event);) {
		Str key = strings_args(&profile->strings, event.id);
		if (!key.len)
			return;
		bool is_debug = str_starts(unwrap(key), DEBUG_ID);
		if (!keys->crate.len)
			set_crate(keys, defpath_crate(read_path(keys, key)));
		if (!is_debug) {
			StringId root =
			    strings_root(&profile->strings, strings_arg_id(&profile->strings, event.id));
			keys->root = str_equal(strings_text(&profile->strings, root), keys->crate) ? root : 0;
			return;
		}
	}
}

/* Without query keys this alone names the crate. */
static void
find_crate_id(Keys *keys)
{
	Profile *profile = keys->profile;
	for (size_t i = 0; i < profile->event_count && !keys->id.name.len; i++) {
		StringId id = id_in(profile, profile_words(profile, i));
		if (!has_role(profile, strings_label(&profile->strings, id), NAMES_BODY))
			continue;
		Str key = strings_args(&profile->strings, id);
		if (!key.len)
			return;
		if (str_starts(key, LOCAL_DEBUG_ID))
			keys->id = crate_id_read(str_copy(&keys->paths.arena, str_after(key, STR("~ "))));
	}
	if (!keys->crate.len)
		set_crate(keys, keys->id.name);
}

static bool
is_under_root(const Keys *keys, StringId path)
{
	return !keys->root || strings_root(&keys->profile->strings, path) == keys->root;
}

static Str
path_of_event(Keys *keys, const Event *event)
{
	return read_path(keys, strings_args(&keys->profile->strings, event->id));
}

static void
add_type(Keys *keys, const Event *event)
{
	Str path = path_of_event(keys, event);
	if (str_eat(&path, keys->crate) && str_eat(&path, PATH_SEPARATOR) &&
	    is_under_root(keys, strings_arg_id(&keys->profile->strings, event->id)))
		intern(&keys->types, path);
}

static void
find_modules_and_types(Keys *keys)
{
	Profile *profile = keys->profile;
	VEC(Event) signatures = {0};
	Event event;
	uint32_t roles = DEFINES_FUNCTION | DEFINES_DATA_TYPE | KEY_IS_MODULE;
	for (size_t next = 0; profile_next_query(profile, &next, roles, &event);) {
		if (has_role(profile, event.label, DEFINES_FUNCTION))
			VEC_PUSH(signatures, event);
		else if (has_role(profile, event.label, DEFINES_DATA_TYPE))
			add_type(keys, &event);
		else if (path_of_event(keys, &event).len)
			intern(&keys->paths, buf_str(&keys->path));
	}
	keys->module_count = intern_count(&keys->paths);
	keys->is_function = xcalloc(keys->module_count, sizeof *keys->is_function);
	for (size_t i = 0; i < signatures.count; i++) {
		Id module = intern_find(&keys->paths, path_of_event(keys, &signatures.items[i]));
		if (module != NO_ID)
			keys->is_function[module] = true;
	}
	free(signatures.items);
}

Keys *
keys_open(Profile *profile)
{
	Keys *keys = xcalloc(1, sizeof *keys);
	keys->profile = profile;
	keys->by_virtual_id = xcalloc(profile->strings.virtual_count, sizeof *keys->by_virtual_id);
	find_crate(keys);
	keys->has_query_keys = keys->crate.len > 0;
	find_crate_id(keys);
	if (keys->crate.len)
		find_modules_and_types(keys);
	return keys;
}

void
keys_close(Keys *keys)
{
	intern_free(&keys->paths);
	intern_free(&keys->types);
	intern_free(&keys->shared_names);
	free(keys->crate_roots.items);
	free(keys->is_function);
	free(keys->by_virtual_id);
	free(keys->path.ptr);
	free(keys);
}

/* rustc names its queries last, so a failed compilation leaves them all unnamed. */
static bool
compilation_failed(Profile *profile)
{
	size_t next = 0;
	for (Event event; profile_next_query(profile, &next, ANY_ROLE, &event);)
		if (event.label != UNKNOWN_LABEL)
			return false;
	return next > 0;
}

void
keys_require(const Keys *keys, const char *wants, bool even_if_failed)
{
	Place place = keys->profile->container.place;
	if (keys->has_query_keys)
		return;
	if (!compilation_failed(keys->profile))
		die_at(place,
		       "%s needs the keys of queries, which this profile lacks; "
		       "profile again with -Zself-profile-events=default,args",
		       wants);
	if (even_if_failed)
		die_at(place,
		       "%s needs the names of queries, which a failed compilation lacks; "
		       "fix the errors and profile again",
		       wants);
}

static Key
local_key(Keys *keys, Str path)
{
	Id id = intern(&keys->paths, path);
	if (id < keys->module_count && !keys->is_function[id])
		return str_equal(path, keys->crate) ? (Key){NO_ID, KEY_CRATE_WIDE} : (Key){id, KEY_MODULE};
	if (str_starts(defpath_last(path), STR("{{use}}")))
		return (Key){NO_ID, KEY_CRATE_WIDE};
	return (Key){id, KEY_ITEM};
}

void
keys_number_crates(Keys *keys)
{
	Strings *strings = &keys->profile->strings;
	Interner names = {0};
	Event event;
	for (size_t next = 0; profile_next_query(keys->profile, &next, NUMBERS_CRATE, &event);) {
		Str name = strings_args(strings, event.id);
		if (intern_find(&names, name) != NO_ID)
			intern(&keys->shared_names, name);
		intern(&names, name);
		VEC_PUSH(keys->crate_roots, strings_arg_id(strings, event.id));
	}
	intern_free(&names);
}

/* A key in Debug form starts with the number. Any other refers to its crate's own string. */
static size_t
crate_number(const Keys *keys, Str key, StringId arg_id)
{
	int64_t number;
	if (str_eat(&key, DEBUG_ID))
		return parse_count(str_cut(&key, ':'), &number) ? (size_t)number : 0;
	StringId root = strings_root(&keys->profile->strings, arg_id);
	for (size_t i = 0; i < keys->crate_roots.count; i++)
		if (keys->crate_roots.items[i] == root)
			return i + 1;
	return 0;
}

/*
 * The path is in keys->path. It gets a leading :: if its crate is named like a module of this one.
 */
static Key
foreign_key(Keys *keys, Str key_text, StringId arg_id)
{
	Str path = buf_str(&keys->path);
	Str crate = defpath_crate(path);
	Buf text = {0};
	buf_add(&text, keys->crate);
	buf_add(&text, PATH_SEPARATOR);
	buf_add(&text, crate);
	bool is_ambiguous = str_equal(crate, keys->crate) ||
	                    intern_find(&keys->paths, buf_str(&text)) < keys->module_count;
	text.len = 0;
	if (intern_find(&keys->shared_names, crate) != NO_ID)
		buf_printf(&text, "%zu ", crate_number(keys, key_text, arg_id));
	buf_add(&text, is_ambiguous && !defpath_is_standard(path) ? PATH_SEPARATOR : STR(""));
	buf_add(&text, path);
	Key key = {intern(&keys->paths, buf_str(&text)), KEY_FOREIGN};
	free(text.ptr);
	return key;
}

/*
 * A type may be spelled like a path, but rustc writes a DefPath as a chain of strings from its
 * crate.
 */
static bool
is_type(const Keys *keys, Str path, StringId arg_id)
{
	if (defpath_parent(path).len)
		return keys->root && strings_root(&keys->profile->strings, arg_id) == arg_id;
	return type_is_primitive(path) || intern_find(&keys->types, path) != NO_ID;
}

static Key
classify(Keys *keys, StringId id, StringId arg_id, bool is_query_key)
{
	Strings *strings = &keys->profile->strings;
	if (keys->skips_foreign_paths && is_query_key && strings_has_parent(strings, arg_id) &&
	    !is_under_root(keys, arg_id))
		return (Key){NO_ID, KEY_FOREIGN};
	Str text = strings_args(strings, id);
	Str inner = unwrap(text);
	if (str_eat(&inner, STR("Instance { def: Item(")) && str_starts(inner, LOCAL_DEBUG_ID))
		text = inner;
	bool is_debug = str_starts(unwrap(text), DEBUG_ID);
	if (!is_debug && !is_query_key)
		return (Key){NO_ID, KEY_OTHER};
	if (str_equal(text, STR("()")))
		return (Key){NO_ID, KEY_CRATE_WIDE};
	Str path = read_path(keys, text);
	if (!path.len || (!is_debug && is_type(keys, path, arg_id)))
		return (Key){NO_ID, KEY_COMPOUND};
	bool is_local =
	    is_debug ? str_starts(unwrap(text), LOCAL_DEBUG_ID)
	             : str_equal(defpath_crate(path), keys->crate) && is_under_root(keys, arg_id);
	if (is_local)
		return local_key(keys, path);
	if (!defpath_parent(path).len)
		return (Key){NO_ID, KEY_CRATE_WIDE};
	return keys->skips_foreign_paths ? (Key){NO_ID, KEY_FOREIGN}
	                                 : foreign_key(keys, unwrap(text), arg_id);
}

/* Of the items in a nest of generics, the last closure is most likely of the code that built it. */
Id
keys_find_item(Keys *keys, const Event *event)
{
	Str text = strings_args(&keys->profile->strings, event->id);
	const char *local = str_find(text, LOCAL_DEBUG_ID);
	if (!local)
		return NO_ID;
	bool is_instance = str_ends(str_between(text.ptr, local), STR("Item("));
	const char *closure = is_instance ? NULL : str_find_last(text, STR("Closure(DefId(0:"));
	if (closure)
		local = closure + strlen("Closure(");
	Key key = local_key(keys, read_path(keys, str_between(local, str_end(text))));
	return key.class == KEY_ITEM ? key.path : NO_ID;
}

Id
keys_find_type(Keys *keys, const Event *event)
{
	for (Str rest = strings_args(&keys->profile->strings, event->id); rest.len;) {
		Str path = type_next_path(&rest);
		/* Debug output has capitalised words of its own, such as Item(..) and Instance {..}. */
		bool is_wrapper = str_starts(rest, STR("(")) || str_starts(rest, STR(" {"));
		if (is_wrapper || intern_find(&keys->types, path) == NO_ID)
			continue;
		keys->path.len = 0;
		buf_printf(&keys->path, "%.*s::%.*s", STR_ARG(keys->crate), STR_ARG(path));
		return intern(&keys->paths, buf_str(&keys->path));
	}
	return NO_ID;
}

/* A compound key is seldom met twice, and would only push paths out of the cache. */
static Key
cached_key(Keys *keys, StringId id, StringId arg_id, bool is_query_key)
{
	size_t slot = string_slot(arg_id) % COUNT_OF(keys->by_arg_id);
	if (arg_id && keys->by_arg_id[slot].id == arg_id)
		return keys->by_arg_id[slot].key;
	Key key = classify(keys, id, arg_id, is_query_key);
	if (key.class > KEY_COMPOUND) {
		keys->by_arg_id[slot].id = arg_id;
		keys->by_arg_id[slot].key = key;
	}
	return key;
}

Key
keys_read(Keys *keys, const Event *event)
{
	Strings *strings = &keys->profile->strings;
	bool is_virtual = event->id < strings->virtual_count;
	bool is_query_key = is_virtual || has_role(keys->profile, event->kind, IS_QUERY);
	StringId arg_id = strings_arg_id(strings, event->id);
	if (!keys->crate.len || (!is_query_key && !arg_id))
		return (Key){NO_ID, KEY_OTHER};
	Key key = cached_key(keys, event->id, arg_id, is_query_key);
	if (is_virtual)
		keys->by_virtual_id[event->id] = key;
	return key;
}

void
keys_read_all(Keys *keys)
{
	Strings *strings = &keys->profile->strings;
	for (size_t i = 0; keys->has_query_keys && i < strings->order.count; i++) {
		Id id = strings->order.items[i];
		strings_warm_in_order(strings, i);
		keys->by_virtual_id[id] = cached_key(keys, id, strings_arg_id(strings, id), true);
	}
}
