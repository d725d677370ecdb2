/*
 * The recording does not say who asked for an instance. So its time flows back along references,
 * in equal shares among the users that were compiled, until it reaches code that is not generic.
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

static void
take_instances(Codebase *codebase, const Catalog *catalog, InstanceFlow *flows)
{
	for (size_t i = 0; i < catalog->instances.count; i++) {
		const Instance *instance = &catalog->instances.items[i];
		Code *code = &codebase->crates[instance->unit].code;
		if (instance->symbol != NO_ID) {
			Symbol *symbol = &codebase->symbols[instance->symbol];
			bool is_generic = symbol->kind == SYMBOL_TRAIT ||
			                  str_starts(symbol->name, STR("impl<")) ||
			                  catalog->definitions.items[instance->definition].is_generic;
			Nanos time = is_generic ? MIN(instance->backend, symbol->work.backend) : 0;
			symbol->work.backend -= time;
			flows[instance->symbol].generic += time;
			flows[instance->symbol].flowing += time;
		} else if (instance->cause != NO_ID) {
			Nanos time = MIN(instance->backend, code->wide.backend);
			code->wide.backend -= time;
			code->owned.backend += time;
			flows[instance->cause].flowing += time;
		}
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
	take_instances(codebase, catalog_of(recorded->recording), flows);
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
