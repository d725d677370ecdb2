#include "join/symbols.h"

#include "join/instances.h"
#include "read/rust/defpath.h"

/*
 * The path below the last module of NAMES that PATH is in: what NAMES lacks still folds that far.
 */
static Str
unlisted_item(const CrateNames *names, Str path)
{
	Str prefix = defpath_extend(path, (Str){path.ptr, 0});
	for (Id id; prefix.len < path.len && (id = intern_find(&names->paths, prefix)) != NO_ID &&
	            names->entries.items[id].is_module;)
		prefix = defpath_extend(path, prefix);
	return defpath_is_unnamed_const(prefix) ? defpath_item(path) : prefix;
}

static Str
find_symbol(Symbolizer *symbolizer, CrateNames *names, Str spelled)
{
	symbolizer->path.len = 0;
	defpath_respell(&symbolizer->path, spelled);
	Str path = buf_str(&symbolizer->path);
	if (names) {
		Id id = names_find(names, path);
		if (id == NO_ID && !str_find(spelled, STR("{{")))
			id = symbol_of_instance(names, spelled);
		if (id != NO_ID)
			return names_path(names, id);
		if (symbolizer->own_only || !path.len)
			return names->crate;
		if (str_starts(path, names->crate) && str_equal(defpath_crate(path), names->crate))
			return str_copy(&symbolizer->arena, unlisted_item(names, path));
	}
	return str_copy(&symbolizer->arena, defpath_item(path));
}

static Str
remembered(Symbolizer *symbolizer, CrateNames *names, Str path)
{
	Buf *key = &symbolizer->key;
	key->len = 0;
	uintptr_t crate = (uintptr_t)names;
	buf_add(key, KEY_OF(crate));
	buf_add(key, path);
	Id id = intern(&symbolizer->seen, buf_str(key));
	if (id == symbolizer->answers.count) {
		Str symbol = find_symbol(symbolizer, names, path);
		VEC_PUSH(symbolizer->answers, symbol);
	}
	return symbolizer->answers.items[id];
}

Str
symbol_of(Symbolizer *symbolizer, CrateNames *names, Str path, Str item)
{
	if (!names || !item.len)
		return remembered(symbolizer, names, path);
	Id id = symbol_of_instance(names, item);
	if (id != NO_ID)
		return names_path(names, id);
	return symbolizer->own_only ? names->crate : remembered(symbolizer, NULL, path);
}
