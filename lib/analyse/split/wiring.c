#include "analyse/split/wiring.h"

#include <stdlib.h>

#include "load/upstream.h"

typedef struct {
	const Plan *plan;
	const Codebase *codebase;
	Graph parts; /* of each recorded unit */
	EdgeList edges;
	Id *last_user; /* by part: spares most repeats of an edge */
} Wiring;

static void
add_edge(Wiring *wiring, Id from, Id to)
{
	if (from != to && wiring->last_user[to] != from + 1)
		VEC_PUSH(wiring->edges, (Edge){from, to});
	wiring->last_user[to] = from + 1;
}

static void
join_all(Wiring *wiring, Ids from, Id dep)
{
	Ids to = graph_targets(&wiring->parts, dep);
	for (size_t i = 0; i < from.count; i++)
		for (size_t k = 0; k < to.count; k++)
			add_edge(wiring, from.items[i], to.items[k]);
}

/* Marks in IS_USED the direct dependencies that the symbol ID refers to. */
static void
wire_symbol(Wiring *wiring, Id id, const Id *gateways, bool *is_used)
{
	const Codebase *codebase = wiring->codebase;
	Id unit = codebase->symbols[id].unit;
	Id from = wiring->plan->part_of[id];
	Range own = codebase->crates[unit].symbols;
	bool is_original = codebase->crates[unit].original == unit;
	Ids needs = graph_targets(&codebase->needs, id);
	for (size_t i = 0; i < needs.count; i++) {
		Id to = wiring->plan->part_of[needs.items[i]];
		if (range_has(own, needs.items[i])) {
			if (is_original && from != to &&
			    !has_edge(wiring->plan->removed, (Edge){id, needs.items[i]}))
				add_edge(wiring, from, to);
			continue;
		}
		Id dep = wiring->plan->parts.items[to].origin;
		if (gateways[dep] == NO_ID)
			continue;
		if (gateways[dep] == dep || wiring->plan->is_split[dep])
			add_edge(wiring, from, to);
		if (gateways[dep] == dep)
			is_used[dep] = true;
		else
			join_all(wiring, (Ids){&from, 1}, gateways[dep]);
	}
}

static bool
is_affected(const Plan *plan, Id unit)
{
	IdList deps = plan->codebase->build.units.items[unit].deps;
	bool is_affected = plan->is_split[unit];
	for (size_t i = 0; i < deps.count; i++)
		is_affected |= plan->is_split[deps.items[i]];
	return is_affected;
}

static void
wire_unit(Wiring *wiring, Id unit)
{
	const Codebase *codebase = wiring->codebase;
	Range own = codebase->crates[unit].symbols;
	bool *is_used = xcalloc(codebase->build.units.count, sizeof *is_used);
	Id *gateways = find_gateways(&codebase->build, unit, NULL);
	for (Id id = own.first; id < range_end(own); id++)
		wire_symbol(wiring, id, gateways, is_used);
	IdList deps = codebase->build.units.items[unit].deps;
	for (size_t i = 0; i < deps.count; i++)
		if (!is_used[deps.items[i]])
			join_all(wiring, graph_targets(&wiring->parts, unit), deps.items[i]);
	if (codebase->crates[unit].original == unit && stays_on_top(codebase, unit))
		join_all(wiring, (Ids){&unit, 1}, unit);
	free(gateways);
	free(is_used);
}

/* A part's unit test links the libraries that the part needs; another copy needs their copies. */
static void
wire_twin(Wiring *wiring, Id twin)
{
	const Part *parts = wiring->plan->parts.items;
	Id original = parts[twin].original;
	Ids copies = graph_targets(&wiring->parts, twin);
	bool is_test = wiring->codebase->build.units.items[twin].kind == UNIT_TEST;
	Id *copy_of = xcalloc(wiring->plan->parts.count, sizeof *copy_of);
	for (size_t i = 0; i < copies.count; i++)
		copy_of[parts[copies.items[i]].original] = copies.items[i];
	for (size_t i = 0, count = wiring->edges.count; i < count; i++) {
		Edge edge = wiring->edges.items[i];
		if (parts[edge.from].origin == original && parts[edge.to].origin == original)
			add_edge(wiring, copy_of[edge.from], is_test ? edge.to : copy_of[edge.to]);
	}
	free(copy_of);
}

Graph
wire_parts(const Plan *plan)
{
	const Build *build = &plan->codebase->build;
	size_t count = plan->parts.count;
	Id *origins = xcalloc(count, sizeof *origins);
	for (Id part = 0; part < count; part++)
		origins[part] = plan->parts.items[part].origin;
	Wiring wiring = {plan, plan->codebase, graph_group(origins, count, build->units.count),
	                 .last_user = xcalloc(count, sizeof(Id))};
	for (Id unit = 0; unit < build->units.count; unit++) {
		IdList deps = build->units.items[unit].deps;
		if (is_affected(plan, unit))
			wire_unit(&wiring, unit);
		else
			for (size_t i = 0; i < deps.count; i++)
				add_edge(&wiring, unit, deps.items[i]);
	}
	for (Id unit = 0; unit < build->units.count; unit++)
		if (plan->is_split[unit] && plan->parts.items[unit].original != unit)
			wire_twin(&wiring, unit);
	Graph graph = graph_build(count, wiring.edges.items, wiring.edges.count);
	free(wiring.edges.items);
	free(wiring.last_user);
	graph_free(&wiring.parts);
	free(origins);
	return graph;
}
