#include "analyse/generics/catalog.h"

#include <stdlib.h>

#include "read/rust/defpath.h"
#include "read/rust/syntax.h"

typedef struct {
	Catalog catalog;
	Column unit, item, def, symbol, cause, backend, measured;
	Interner items, spellings; /* within each unit */
	IdList definition_of;      /* by spelling */
	Interner names;
	IdList mentioned;
	Buf text;
	Nanos total;
} CatalogReader;

bool
item_is_closure(Str item)
{
	return str_ends(item, STR("}"));
}

/* The same for an item and its def unless it has arguments, other than lifetimes. */
static uint64_t
hash_of_words(Str name)
{
	uint64_t sum = 0;
	while (name.len) {
		bool is_closure = str_starts(name, STR("::{"));
		Str part = {name.ptr, is_closure ? 2 + tree_length(str_skip(name, 2)) : token_length(name)};
		if (is_word(part.ptr[0]) || part.ptr[0] == '(')
			sum += hash_bytes(part);
		name = str_skip(name, part.len);
	}
	return sum;
}

static Id
read_definition(CatalogReader *reader, Id unit, Str def)
{
	Catalog *catalog = &reader->catalog;
	Id spelling = intern_in(&reader->spellings, unit, def);
	if (spelling < reader->definition_of.count)
		return reader->definition_of.items[spelling];
	reader->text.len = reader->mentioned.count = 0;
	qualify(&catalog->qualifier, unit, def, &reader->text, &reader->mentioned);
	Id id = intern(&reader->names, buf_str(&reader->text));
	if (id == catalog->definitions.count) {
		Definition definition = {.name = intern_key(&reader->names, id), .home = NO_ID};
		for (size_t i = reader->mentioned.count; i-- > 0;)
			if (qualifier_names(&catalog->qualifier, reader->mentioned.items[i]))
				definition.home = reader->mentioned.items[i];
		VEC_PUSH(catalog->definitions, definition);
	}
	VEC_PUSH(reader->definition_of, id);
	return id;
}

static Id
read_symbol(CatalogReader *reader, Id unit, const Row *row, Column column)
{
	Str symbol = row_text(row, column);
	return defpath_parent(symbol).len ? intern_in(&reader->catalog.symbols, unit, symbol) : NO_ID;
}

static Instance *
read_instance(CatalogReader *reader, const Row *row)
{
	Catalog *catalog = &reader->catalog;
	Id unit = unit_of_row(&catalog->workspace->build, row, reader->unit);
	Id id = intern_in(&reader->items, unit, row->fields[reader->item]);
	if (id < catalog->instances.count)
		return &catalog->instances.items[id];
	Str def = row_name(row, reader->def);
	Instance instance = {
	    .unit = unit,
	    .definition = read_definition(reader, unit, def),
	    .symbol = read_symbol(reader, unit, row, reader->symbol),
	    .cause = read_symbol(reader, unit, row, reader->cause),
	    .item = intern_key(&reader->items, id),
	};
	Definition *definition = &catalog->definitions.items[instance.definition];
	definition->is_generic =
	    definition->is_generic || hash_of_words(instance.item) != hash_of_words(def);
	VEC_PUSH(catalog->instances, instance);
	return &VEC_LAST(catalog->instances);
}

static void
read_row(CatalogReader *reader, const Row *row)
{
	Nanos backend = row_summand(row, reader->backend, &reader->total);
	Instance *instance = read_instance(reader, row);
	instance->backend += backend;
	instance->measured += MIN(MAX(row_time(row, reader->measured), 0), backend);
}

static void
total_definitions(Catalog *catalog)
{
	Id *group_of = xcalloc(catalog->instances.count, sizeof *group_of);
	for (Id id = 0; id < catalog->instances.count; id++)
		group_of[id] = catalog->instances.items[id].definition;
	catalog->instances_of =
	    graph_group(group_of, catalog->instances.count, catalog->definitions.count);
	free(group_of);

	/* By unit: one more than the last definition that was seen in it. */
	Id *seen = xcalloc(catalog->workspace->build.units.count, sizeof *seen);
	for (Id id = 0; id < catalog->definitions.count; id++) {
		Definition *definition = &catalog->definitions.items[id];
		Ids members = graph_targets(&catalog->instances_of, id);
		for (size_t i = 0; i < members.count; i++) {
			const Instance *instance = &catalog->instances.items[members.items[i]];
			definition->count += !item_is_closure(instance->item);
			definition->unit_count += seen[instance->unit] != id + 1;
			seen[instance->unit] = id + 1;
			definition->backend += instance->backend;
			definition->measured += instance->measured;
		}
		/* rustc's own inliner may have left nothing of a function but its closures. */
		definition->count = definition->count ? definition->count : members.count;
	}
	free(seen);
}

Catalog
catalog_read(const Workspace *workspace)
{
	CatalogReader reader = {.catalog = {workspace, .qualifier = qualifier_open(workspace)}};
	TableReader *mono = workspace_table(workspace, "mono.tsv", "item,def,backend_ms");
	if (mono) {
		reader.unit = header_need(&mono->header, STR("unit"));
		reader.item = header_need(&mono->header, STR("item"));
		reader.def = header_need(&mono->header, STR("def"));
		reader.symbol = header_find(&mono->header, STR("symbol"));
		reader.cause = header_find(&mono->header, STR("cause"));
		reader.backend = header_need(&mono->header, STR("backend_ms"));
		reader.measured = header_find(&mono->header, STR("measured_ms"));
		for (const Row *row; (row = table_next(mono));)
			if (row->fields[reader.item].len)
				read_row(&reader, row);
	}
	total_definitions(&reader.catalog);
	return reader.catalog;
}
