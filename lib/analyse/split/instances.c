/*
 * The time of a generic's instances flows back along references, in equal shares among the users
 * that were compiled, until it reaches code that is not generic.
 */
#include "analyse/split/instances.h"

#include <stdlib.h>

#include "analyse/generics/catalog.h"

/* What still flows after this many steps goes round a cycle, and stays in it. */
enum { FLOW_STEPS = 8 };

typedef struct {
	Nanos generic; /* of the symbol's own instances */
	Nanos flowing, arriving;
	bool is_compiled;
} InstanceFlow;

/* Each part of a split compiles again what its symbols share, as it does all crate-wide code. */
static void
pool_shared(Codebase *codebase)
{
	for (Symbol *symbol = codebase->symbols; symbol < codebase->symbols + codebase->symbol_count;
	     symbol++) {
		Code *code = &codebase->crates[symbol->unit].code;
		double share = (double)symbol->shared / (double)MAX(work_total(symbol->work), 1);
		Work shared = {(Nanos)((double)symbol->work.frontend * share), 0,
		               (Nanos)((double)symbol->work.backend * share)};
		Work less = {-shared.frontend, 0, -shared.backend};
		symbol->work = work_sum(symbol->work, less);
		code->owned = work_sum(code->owned, less);
		code->wide = work_sum(code->wide, shared);
	}
}

static void
take_instance(Codebase *codebase, const Catalog *catalog, const Instance *instance,
              InstanceFlow *flows)
{
	Id holder = instance->needed_by != NO_ID ? instance->needed_by : instance->symbol;
	if (holder == NO_ID && instance->cause != NO_ID) {
		/* An older recording leaves other crates' generics with the crate. */
		Code *code = &codebase->crates[instance->unit].code;
		Nanos time = MIN(instance->backend, code->wide.backend);
		code->wide.backend -= time;
		code->owned.backend += time;
		flows[instance->cause].flowing += time;
	} else if (holder != NO_ID && !instance->is_shared) {
		Symbol *symbol = &codebase->symbols[holder];
		Id own = instance->caller != NO_ID ? instance->caller : instance->definition;
		bool is_generic = symbol->kind == SYMBOL_TRAIT || str_starts(symbol->name, STR("impl<")) ||
		                  catalog->definitions.items[own].is_generic;
		Nanos time = is_generic ? MIN(instance->backend, symbol->work.backend) : 0;
		symbol->work.backend -= time;
		flows[holder].generic += time;
		flows[holder].flowing += time;
	}
}

/* A user keeps as much as it is not generic itself. */
static Nanos
pass_to(Symbol *user, InstanceFlow *flow, Nanos time)
{
	double plain = (double)user->work.backend;
	Nanos kept = (Nanos)((double)time * plain / (plain + (double)flow->generic));
	user->instances += kept;
	flow->arriving += time - kept;
	return time;
}

static void
pass_on(Codebase *codebase, InstanceFlow *flows, Id id)
{
	Range own = codebase->crates[codebase->symbols[id].unit].symbols;
	Ids users = graph_targets(&codebase->users, id);
	Nanos left = flows[id].flowing, takers = 0;
	for (size_t i = 0; i < users.count; i++)
		takers += range_has(own, users.items[i]) && flows[users.items[i]].is_compiled;
	for (size_t i = 0; i < users.count && takers; i++) {
		Id user = users.items[i];
		if (range_has(own, user) && flows[user].is_compiled)
			left -= pass_to(&codebase->symbols[user], &flows[user], left / takers--);
	}
	codebase->symbols[id].instances += left;
}

const Codebase *
with_instances_charged(const Codebase *recorded)
{
	size_t count = recorded->symbol_count;
	Codebase *codebase = xduplicate(recorded, 1, sizeof *recorded);
	codebase->symbols = xduplicate(recorded->symbols, count, sizeof(Symbol));
	codebase->crates = xduplicate(recorded->crates, recorded->build.units.count, sizeof(Crate));
	InstanceFlow *flows = xcalloc(count, sizeof *flows);
	const Catalog *catalog = catalog_of(recorded->recording);
	pool_shared(codebase);
	for (size_t i = 0; i < catalog->instances.count; i++)
		take_instance(codebase, catalog, &catalog->instances.items[i], flows);
	for (Id id = 0; id < count; id++)
		flows[id].is_compiled = flows[id].generic || codebase->symbols[id].work.backend;
	for (int step = 0; step < FLOW_STEPS; step++) {
		for (Id id = 0; id < count; id++)
			if (flows[id].flowing)
				pass_on(codebase, flows, id);
		for (Id id = 0; id < count; id++) {
			flows[id].flowing = flows[id].arriving;
			flows[id].arriving = 0;
		}
	}
	for (Id id = 0; id < count; id++)
		codebase->symbols[id].instances += flows[id].flowing;
	free(flows);
	return codebase;
}
