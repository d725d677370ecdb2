#include "analyse/generics/causes.h"

#include <stdlib.h>

#include "join/instances.h"

typedef struct {
	CauseList list;
	Interner keys; /* a unit and a symbol */
} Causes;

Blame
blame_open(Catalog *catalog)
{
	Blame blame = {.catalog = catalog};
	TableReader *edges = workspace_table(catalog->workspace, "edges.tsv", "from,to");
	if (!edges)
		return blame;
	Column unit = header_need(&edges->header, STR("unit"));
	Column from = header_need(&edges->header, STR("from"));
	Column to = header_need(&edges->header, STR("to"));
	for (const Row *row; (row = table_next(edges));) {
		Id user = unit_of_row(&catalog->workspace->build, row, unit);
		Id id = intern_in(&blame.targets, user, row->fields[to]);
		if (id == blame.users.count)
			VEC_PUSH(blame.users, (IdList){0});
		VEC_PUSH(blame.users.items[id], intern_in(&catalog->symbols, user, row->fields[from]));
	}
	return blame;
}

/* The symbol that holds an instance's code, in whichever recorded unit; else empty. */
static Str
defining_symbol(Catalog *catalog, const Instance *instance)
{
	if (instance->symbol != NO_ID)
		return intern_key(&catalog->symbols, instance->symbol);
	Id home = catalog->definitions.items[instance->definition].home;
	if (home == NO_ID)
		return STR("");
	CrateNames *names = qualifier_names(&catalog->qualifier, home);
	Buf common = {0};
	Buf local = {0};
	IdList mentioned = {0};
	qualify(&catalog->qualifier, instance->unit, instance->item, &common, &mentioned);
	/* Spell it as its home does. */
	for (Str rest = buf_str(&common); rest.len; rest = str_skip(rest, rest.len > 0)) {
		Str after = rest;
		bool starts_path =
		    rest.ptr == common.ptr || !(is_word(rest.ptr[-1]) || rest.ptr[-1] == ':');
		if (starts_path && str_eat(&after, names->crate) && str_eat(&after, STR("::")))
			rest = after;
		buf_add(&local, (Str){rest.ptr, rest.len > 0});
	}
	Id symbol = symbol_of_instance(names, buf_str(&local));
	free(common.ptr);
	free(local.ptr);
	free(mentioned.items);
	return symbol == NO_ID ? STR("") : names_path(names, symbol);
}

static void
charge(Causes *causes, const Catalog *catalog, const Instance *instance, Id symbol, Nanos time)
{
	Id key[] = {instance->unit, symbol};
	Id id = intern(&causes->keys, KEY_OF(key));
	if (id == causes->list.count)
		VEC_PUSH(causes->list,
		         (Cause){.unit = instance->unit,
		                 .symbol = symbol == NO_ID ? catalog->workspace->facts[instance->unit].crate
		                                           : intern_key(&catalog->symbols, symbol)});
	causes->list.items[id].instances += !item_is_closure(instance->item);
	causes->list.items[id].backend += time;
}

static void
charge_instance(Causes *causes, Blame *blame, const Instance *instance)
{
	Catalog *catalog = blame->catalog;
	bool is_own_code = catalog->definitions.items[instance->definition].home != NO_ID;
	/* Drop glue has the symbol of its type. */
	Id cause = is_own_code || instance->symbol == NO_ID ? instance->cause : instance->symbol;
	Id target = NO_ID;
	if (cause == NO_ID)
		target =
		    intern_find_in(&blame->targets, instance->unit, defining_symbol(catalog, instance));
	if (target == NO_ID) {
		charge(causes, catalog, instance, cause == NO_ID ? instance->symbol : cause,
		       instance->backend);
		return;
	}
	IdList users = blame->users.items[target];
	Nanos left = instance->backend;
	for (size_t i = 0; i < users.count; i++) {
		Nanos share = left / (Nanos)(users.count - i);
		charge(causes, catalog, instance, users.items[i], share);
		left -= share;
	}
}

static int
dearest_first(const void *left, const void *right)
{
	const Cause *a = left;
	const Cause *b = right;
	if (a->backend != b->backend)
		return COMPARE(b->backend, a->backend);
	return str_equal(a->symbol, b->symbol) ? COMPARE(a->unit, b->unit)
	                                       : str_compare(a->symbol, b->symbol);
}

CauseList
find_causes(Blame *blame, Id definition)
{
	Causes causes = {0};
	Ids members = graph_targets(&blame->catalog->instances_of, definition);
	for (size_t i = 0; i < members.count; i++)
		charge_instance(&causes, blame, &blame->catalog->instances.items[members.items[i]]);
	intern_free(&causes.keys);
	VEC_SORT(causes.list, dearest_first);
	return causes.list;
}
