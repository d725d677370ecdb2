#include "analyse/generics/causes.h"

#include <stdlib.h>

#include "read/rust/defpath.h"

typedef struct {
	CauseList list;
	Interner keys; /* a unit and a symbol */
} Causes;

/* The symbol that holds an instance's code, in whichever recorded unit; else NO_ID. */
static Id
defining_symbol(Catalog *catalog, const Instance *instance)
{
	const Definition *definition = &catalog->definitions.items[instance->definition];
	if (instance->symbol != NO_ID || definition->home == NO_ID)
		return instance->symbol;
	Id symbol = NO_ID;
	for (Str path = definition->name; path.len && symbol == NO_ID; path = defpath_parent(path))
		symbol = find_symbol(catalog->qualifier.codebase, definition->home, path);
	return symbol;
}

static void
charge(Causes *causes, const Catalog *catalog, const Instance *instance, Id symbol, Nanos time)
{
	Id key[] = {instance->unit, symbol};
	Id id = intern(&causes->keys, KEY_OF(key));
	if (id == causes->list.count)
		VEC_PUSH(causes->list,
		         (Cause){.unit = instance->unit,
		                 .symbol = symbol == NO_ID
		                               ? catalog->recording->facts[instance->unit].crate
		                               : catalog->qualifier.codebase->symbols[symbol].path});
	causes->list.items[id].instances += !item_is_closure(instance->item);
	causes->list.items[id].backend += time;
}

static void
charge_instance(Causes *causes, Catalog *catalog, const Instance *instance)
{
	const Codebase *codebase = catalog->qualifier.codebase;
	bool is_own_code = catalog->definitions.items[instance->definition].home != NO_ID;
	/* Drop glue has the symbol of its type. */
	Id cause = is_own_code || instance->symbol == NO_ID ? instance->cause : instance->symbol;
	cause = instance->call != NO_ID && instance->needed_by != NO_ID ? instance->needed_by : cause;
	Id target = cause == NO_ID ? defining_symbol(catalog, instance) : NO_ID;
	Ids users = target == NO_ID ? (Ids){0} : graph_targets(&codebase->users, target);
	Range own = codebase->crates[instance->unit].symbols;
	Nanos takers = 0;
	for (size_t i = 0; i < users.count; i++)
		takers += range_has(own, users.items[i]);
	if (!takers)
		charge(causes, catalog, instance, cause == NO_ID ? instance->symbol : cause,
		       instance->backend);
	Nanos left = instance->backend;
	for (size_t i = 0; i < users.count && takers; i++) {
		if (!range_has(own, users.items[i]))
			continue;
		Nanos share = left / takers--;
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
find_causes(Catalog *catalog, Id definition)
{
	Causes causes = {0};
	Ids members = graph_targets(&catalog->instances_of, definition);
	for (size_t i = 0; i < members.count; i++)
		charge_instance(&causes, catalog, &catalog->instances.items[members.items[i]]);
	intern_free(&causes.keys);
	VEC_SORT(causes.list, dearest_first);
	return causes.list;
}
