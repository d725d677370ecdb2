/*
 * The recording does not say who asked for an instance. So its time flows back along references,
 * in equal shares among the users that were compiled, until it reaches code that is not generic.
 */
#include "analyse/split/instances.h"

#include <stdlib.h>

#include "predict/schedule/units.h"
#include "read/rust/syntax.h"

/* What still flows after this many steps goes round a cycle, and stays in it. */
enum { FLOW_STEPS = 8 };

typedef struct {
	Nanos generic; /* of the symbol's own instances */
	Nanos flowing, arriving;
	bool is_compiled;
} Flow;

/* Lifetimes alone make no instances. */
static bool
is_generic(const Symbol *symbol, Str item)
{
	if (symbol->kind == SYMBOL_TRAIT || str_starts(symbol->name, STR("impl<")))
		return true;
	for (const char *at; (at = str_find(item, STR("::<")));) {
		item = str_between(at + 2, str_end(item));
		for (Str rest = inside_brackets(item); rest.len;) {
			Str argument = str_trim(cut_part(&rest, STR(",")));
			if (!str_starts(argument, STR("'")) && !str_starts(argument, STR("impl ")))
				return true;
		}
	}
	return false;
}

static void
read_instances(Codebase *codebase, TableReader *mono, Flow *flows)
{
	const Header *header = &mono->header;
	Column unit_name = header_need(header, STR("unit")), item = header_need(header, STR("item"));
	Column path = header_need(header, STR("symbol")), cause = header_find(header, STR("cause"));
	Column backend = header_need(header, STR("backend_ms"));
	for (const Row *row; (row = table_next(mono));) {
		Id unit = unit_of_row(&codebase->build, row, unit_name);
		Code *code = &codebase->crates[unit].code;
		Nanos time = MAX(row_time(row, backend), 0);
		Id id = find_symbol(codebase, unit, row->fields[path]);
		if (id != NO_ID && codebase->symbols[id].kind != SYMBOL_CRATE) {
			Symbol *symbol = &codebase->symbols[id];
			time = is_generic(symbol, row->fields[item]) ? MIN(time, symbol->work.backend) : 0;
			symbol->work.backend -= time;
			flows[id].generic += time;
			flows[id].flowing += time;
		} else if (row_text(row, cause).len &&
		           (id = find_symbol(codebase, unit, row->fields[cause])) != NO_ID) {
			time = MIN(time, code->wide.backend);
			code->wide.backend -= time;
			code->owned.backend += time;
			flows[id].flowing += time;
		}
	}
}

/* A user keeps as much as it is not generic itself. */
static Nanos
pass_to(Symbol *user, Flow *flow, Nanos time)
{
	double plain = (double)user->work.backend;
	Nanos kept = (Nanos)((double)time * plain / (plain + (double)flow->generic));
	user->instances += kept;
	flow->arriving += time - kept;
	return time;
}

static void
pass_on(Codebase *codebase, Flow *flows, Id id)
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

void
charge_instances(Codebase *codebase, TableReader *mono)
{
	size_t count = codebase->symbol_count;
	Flow *flows = xcalloc(count, sizeof *flows);
	read_instances(codebase, mono, flows);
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
}
