#include "join/mono_items.h"

#include "join/fingerprint.h"
#include "read/rust/function_name.h"
#include "read/rust/mono_name.h"

/*
 * From the narrowest. Legacy mangling has no generic arguments, so it can only name a definition.
 */
typedef enum { BY_CGU, BY_ITEM_IN_CGU, BY_ITEM, BY_DEF_IN_CGU } Lookup;

static Str
make_key(MonoItems *items, Lookup lookup, Str unit, Str cgu, uint64_t fingerprint)
{
	Buf *key = &items->key;
	key->len = 0;
	buf_add_char(key, (char)lookup);
	buf_add(key, KEY_OF(fingerprint));
	buf_add(key, items->unit == NO_COLUMN ? STR("") : unit);
	buf_add_char(key, '\t');
	buf_add(key, lookup == BY_ITEM ? STR("") : cgu);
	return buf_str(key);
}

static void
file_row(MonoItems *items, Lookup lookup, Id id, uint64_t fingerprint)
{
	const Row *row = &items->table->rows.items[id];
	Id list = intern(&items->keys, make_key(items, lookup, row_text(row, items->unit),
	                                        row->fields[items->cgu], fingerprint));
	if (list == items->lists.count)
		VEC_PUSH(items->lists, (IdList){0});
	if (lookup != BY_ITEM || !items->lists.items[list].count)
		VEC_PUSH(items->lists.items[list], id);
}

static const IdList *
find(MonoItems *items, Lookup lookup, Str unit, Str cgu, uint64_t fingerprint)
{
	Id list = intern_find(&items->keys, make_key(items, lookup, unit, cgu, fingerprint));
	return list == NO_ID ? NULL : &items->lists.items[list];
}

MonoItems
mono_index(const Table *table, Column unit, Column weight)
{
	MonoItems items = {
	    .table = table,
	    .unit = unit,
	    .item = header_need(table->header, STR("item")),
	    .def = header_need(table->header, STR("def")),
	    .cgu = header_need(table->header, STR("cgu")),
	    .weight = weight,
	};
	for (Id id = 0; id < table->rows.count; id++)
		file_row(&items, BY_CGU, id, 0);
	return items;
}

const IdList *
mono_in_cgu(MonoItems *items, Str unit, Str cgu)
{
	return find(items, BY_CGU, unit, cgu, 0);
}

static uint64_t
definition_fingerprint(MonoItems *items, Str name)
{
	items->def_text.len = 0;
	mono_definition(&items->def_text, name);
	return name_fingerprint(buf_str(&items->def_text));
}

static uint64_t
item_fingerprint(const MonoItems *items, Str name)
{
	return items->is_spelled_alike ? hash_bytes(name) : name_fingerprint(name);
}

static void
index_functions(MonoItems *items)
{
	for (Id id = 0; id < items->table->rows.count; id++) {
		const Row *row = &items->table->rows.items[id];
		uint64_t fingerprint = item_fingerprint(items, row->fields[items->item]);
		file_row(items, BY_ITEM_IN_CGU, id, fingerprint);
		file_row(items, BY_ITEM, id, fingerprint);
		if (!items->is_spelled_alike)
			file_row(items, BY_DEF_IN_CGU, id, name_fingerprint(row->fields[items->def]));
	}
	items->knows_functions = true;
}

const IdList *
mono_of_function(MonoItems *items, Str unit, Str cgu, Str function)
{
	if (!items->knows_functions)
		index_functions(items);
	items->text.len = 0;
	add_respelled(&items->text, function, (CrateId){0}, STR(""));
	Str name = buf_str(&items->text);
	uint64_t fingerprint = item_fingerprint(items, name);
	const IdList *rows = find(items, BY_ITEM_IN_CGU, unit, cgu, fingerprint);
	if (!rows)
		rows = find(items, BY_ITEM, unit, cgu, fingerprint);
	return rows ? rows : find(items, BY_DEF_IN_CGU, unit, cgu, definition_fingerprint(items, name));
}
