#include "analyse/generics/catalog.h"

#include <stdlib.h>

#include "load/details.h"
#include "predict/schedule/units.h"
#include "read/rust/defpath.h"
#include "read/rust/syntax.h"

/* A judgement: below this, copying data takes no time worth naming. */
enum { BULKY_BYTES = 1 << 18 };

typedef struct {
	Catalog *catalog;
	Column unit, item, def, symbol, cause, backend, measured, exported, crates;
	Column data, needed_by, shared, caller, call, steps;
	Interner items, spellings; /* within each unit */
	IdList definition_of;      /* by spelling */
	Interner names;
	IdList mentioned;
	Buf key, text;
	Nanos total;
} CatalogReader;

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

/* Two versions of a crate spell their items alike, so the crates that one names are in its key. */
static Id
intern_with_crates(CatalogReader *reader, Interner *table, Id unit, Str name, Str crates)
{
	return intern_in(table, unit, crates.len ? key_of_pair(&reader->key, name, crates) : name);
}

static Id
find_definition(CatalogReader *reader, Id unit, Str def, Str crates)
{
	Catalog *catalog = reader->catalog;
	reader->text.len = reader->mentioned.count = 0;
	qualify(&catalog->qualifier, (Spelling){unit, crates}, def, &reader->text, &reader->mentioned);
	Id id = intern(&reader->names, buf_str(&reader->text));
	if (id == catalog->definitions.count) {
		Definition definition = {.name = intern_key(&reader->names, id), .home = NO_ID};
		for (size_t i = reader->mentioned.count; i-- > 0;)
			if (catalog->qualifier.codebase->crates[reader->mentioned.items[i]].code.listed)
				definition.home = reader->mentioned.items[i];
		VEC_PUSH(catalog->definitions, definition);
	}
	return id;
}

/* A generic's spelling comes again with each of its instances, so the answer is kept. */
static Id
read_definition(CatalogReader *reader, Id unit, Str def, Str crates)
{
	if (!def.len)
		return NO_ID;
	Id spelling = intern_with_crates(reader, &reader->spellings, unit, def, crates);
	if (spelling == reader->definition_of.count)
		VEC_PUSH(reader->definition_of, find_definition(reader, unit, def, crates));
	return reader->definition_of.items[spelling];
}

static Id
read_symbol(const CatalogReader *reader, Id unit, Str path)
{
	return defpath_parent(path).len ? find_symbol(reader->catalog->qualifier.codebase, unit, path)
	                                : NO_ID;
}

static bool
has_arguments(Str item, Str def)
{
	return !str_equal(item, def) && hash_of_words(item) != hash_of_words(def);
}

/* A recording without the graph of instances has each one count as a call of its own. */
static void
read_blame(CatalogReader *reader, const Row *row, Instance *instance)
{
	Str crates = row_text(row, reader->crates);
	bool is_known = reader->call != NO_COLUMN;
	instance->needed_by = read_symbol(reader, instance->unit, row_text(row, reader->needed_by));
	instance->is_shared = row_count(row, reader->shared) == 1;
	instance->is_called = !is_known || row_count(row, reader->steps) == 1;
	instance->caller =
	    read_definition(reader, instance->unit, row_text(row, reader->caller), STR(""));
	instance->call =
	    is_known ? read_definition(reader, instance->unit, row->fields[reader->call], crates)
	             : instance->definition;
}

static Instance *
read_instance(CatalogReader *reader, const Row *row, Id unit, Id symbol)
{
	Catalog *catalog = reader->catalog;
	Str crates = row_text(row, reader->crates);
	Id id = intern_with_crates(reader, &reader->items, unit, row->fields[reader->item], crates);
	if (id < catalog->instances.count) {
		Instance *known = &catalog->instances.items[id];
		if (known->linkage == LINKAGE_UNKNOWN)
			known->linkage = LINKAGE_PRIVATE; /* each CGU has its own copy */
		return known;
	}
	Str def = row->fields[reader->def];
	int64_t exported = row_count(row, reader->exported);
	Instance instance = {
	    .item = {intern_key(&reader->items, id).ptr, row->fields[reader->item].len},
	    .unit = unit,
	    .definition = read_definition(reader, unit, def, crates),
	    .symbol = symbol,
	    .cause = read_symbol(reader, unit, row_text(row, reader->cause)),
	    .crates = intern(&catalog->crate_lists, crates),
	};
	read_blame(reader, row, &instance);
	/* A program exports nothing, whatever it could take from a library. */
	if (exported != UNKNOWN && catalog->recording->build.units.items[unit].kind == UNIT_LIB)
		instance.linkage = exported ? LINKAGE_EXPORTED : LINKAGE_PRIVATE;
	Definition *definition = &catalog->definitions.items[instance.definition];
	definition->is_generic = definition->is_generic || has_arguments(instance.item, def);
	VEC_PUSH(catalog->instances, instance);
	return &VEC_LAST(catalog->instances);
}

static void
read_row(CatalogReader *reader, const Row *row)
{
	Catalog *catalog = reader->catalog;
	Id unit = unit_of_row(&catalog->recording->build, row, reader->unit);
	Nanos backend =
	    recorded_time(catalog->recording, unit, row_summand(row, reader->backend, &reader->total));
	Nanos measured = row_time(row, reader->measured);
	measured = recorded_time(catalog->recording, unit, MAX(measured, 0));
	measured = MIN(measured, backend);
	catalog->backend += backend;
	catalog->measured += measured;
	Id symbol = read_symbol(reader, unit, row_text(row, reader->symbol));
	bool is_bulky = symbol != NO_ID && row_count(row, reader->data) >= BULKY_BYTES &&
	                !details_of(catalog->recording)[symbol].shape_size;
	if (is_bulky)
		VEC_PUSH(catalog->bulky, (BulkyCode){symbol, row_count(row, reader->data), backend});
	Str def = row_name(row, reader->def);
	if (symbol != NO_ID && !has_arguments(row->fields[reader->item], def)) {
		catalog->plain[symbol] += is_bulky ? 0 : backend;
		return;
	}
	Instance *instance = read_instance(reader, row, unit, symbol);
	instance->backend += backend;
	instance->measured += measured;
}

static void
group_instances(Catalog *catalog)
{
	size_t count = catalog->instances.count;
	Id *group_of = xcalloc(count, sizeof *group_of);
	for (Id id = 0; id < count; id++)
		group_of[id] = catalog->instances.items[id].definition;
	catalog->instances_of = graph_group(group_of, count, catalog->definitions.count);
	free(group_of);
}

static void
total_definitions(Catalog *catalog)
{
	/* By unit: one more than the last definition that was seen in it. */
	Id *seen = xcalloc(catalog->recording->build.units.count, sizeof *seen);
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

static bool *
find_deep_units(const Catalog *catalog)
{
	const Build *build = &catalog->recording->build;
	Nanos *times = xcalloc(build->units.count, sizeof *times);
	bool *is_deep = xcalloc(build->units.count, sizeof *is_deep);
	for (size_t i = 0; i < catalog->instances.count; i++)
		if (is_deep_instance(&catalog->instances.items[i]))
			times[catalog->instances.items[i].unit] += catalog->instances.items[i].backend;
	for (Id id = 0; id < build->units.count; id++)
		is_deep[id] = unit_text(catalog->recording, id, "deep_item").len ||
		              times[id] > MAX(build->units.items[id].backend, 0) / 2;
	free(times);
	return is_deep;
}

static void
read_mono(Catalog *catalog, TableReader *mono)
{
	const Header *header = &mono->header;
	CatalogReader reader = {catalog,
	                        .unit = header_need(header, STR("unit")),
	                        .item = header_need(header, STR("item")),
	                        .def = header_need(header, STR("def")),
	                        .symbol = header_find(header, STR("symbol")),
	                        .cause = header_find(header, STR("cause")),
	                        .backend = header_need(header, STR("backend_ms")),
	                        .measured = header_find(header, STR("measured_ms")),
	                        .exported = header_find(header, STR("exported")),
	                        .crates = header_find(header, STR("crates")),
	                        .data = header_find(header, STR("data_bytes")),
	                        .needed_by = header_find(header, STR("needed_by")),
	                        .shared = header_find(header, STR("shared")),
	                        .caller = header_find(header, STR("caller")),
	                        .call = header_find(header, STR("call")),
	                        .steps = header_find(header, STR("steps"))};
	for (const Row *row; (row = table_next(mono));)
		if (row->fields[reader.item].len)
			read_row(&reader, row);
	intern_free(&reader.spellings);
	reader.items.arena = (Arena){0}; /* the instances keep their names */
	intern_free(&reader.items);
}

Catalog *
catalog_of(Recording *recording)
{
	if (recording->catalog)
		return recording->catalog;
	Catalog *catalog = recording->catalog = xcalloc(1, sizeof *catalog);
	*catalog = (Catalog){recording, .qualifier = qualifier_open(codebase_of(recording))};
	catalog->plain = xcalloc(codebase_of(recording)->symbol_count, sizeof(Nanos));
	TableReader *mono = recording_table(recording, "mono.tsv", "unit,item,def,backend_ms");
	if (mono)
		read_mono(catalog, mono);
	group_instances(catalog);
	total_definitions(catalog);
	catalog->has_deep_types = find_deep_units(catalog);
	return catalog;
}

void
add_common_name(Catalog *catalog, const Instance *instance, Buf *out, IdList *mentioned)
{
	Spelling spelling = {instance->unit, intern_key(&catalog->crate_lists, instance->crates)};
	qualify(&catalog->qualifier, spelling, instance->item, out, mentioned);
}
