#include "predict/schedule/build.h"

#include <stdlib.h>

#include "base/graph/order.h"

Id
build_add(Build *build, Str name, UnitKind kind)
{
	Id id = intern(&build->names, name);
	if (id < build->units.count)
		return NO_ID;
	Unit unit = {.kind = kind};
	unit.frontend = unit.observed_start = unit.metadata = unit.backend = UNKNOWN;
	VEC_PUSH(build->units, unit);
	return id;
}

bool
build_link(Build *build, Id unit, Id dep)
{
	IdList *deps = &build->units.items[unit].deps;
	if (has_id(*deps, dep))
		return false;
	VEC_PUSH(*deps, dep);
	return true;
}

bool
build_unlink(Build *build, Id unit, Id dep)
{
	IdList *deps = &build->units.items[unit].deps;
	size_t before = deps->count;
	deps->count = 0;
	for (size_t i = 0; i < before; i++)
		if (deps->items[i] != dep)
			deps->items[deps->count++] = deps->items[i];
	return deps->count < before;
}

Build
build_copy(const Build *build)
{
	Build copy = {.blockers_only = build->blockers_only};
	for (Id id = 0; id < build->units.count; id++) {
		const Unit *original = &build->units.items[id];
		Unit unit = *original;
		unit.deps = (IdList){0};
		for (size_t i = 0; i < original->deps.count; i++)
			VEC_PUSH(unit.deps, original->deps.items[i]);
		intern(&copy.names, build_name(build, id));
		VEC_PUSH(copy.units, unit);
	}
	return copy;
}

void
build_free(Build *build)
{
	for (Id id = 0; id < build->units.count; id++)
		free(build->units.items[id].deps.items);
	free(build->units.items);
	intern_free(&build->names);
	arena_free(&build->arena);
	*build = (Build){0};
}

Graph
build_graph(const Build *build)
{
	EdgeList edges = {0};
	for (Id id = 0; id < build->units.count; id++) {
		IdList deps = build->units.items[id].deps;
		for (size_t i = 0; i < deps.count; i++)
			VEC_PUSH(edges, (Edge){id, deps.items[i]});
	}
	Graph graph = graph_build(build->units.count, edges.items, edges.count);
	free(edges.items);
	return graph;
}

Id *
build_order(const Build *build, const Graph *graph)
{
	IdList cycle = {0};
	Id *order = graph_order(graph, &cycle);
	if (!order)
		die("the units form a cycle: %s; remove one of these dependencies",
		    graph_cycle_text(cycle, &build->names));
	return order;
}

uint32_t *
build_count_upstream(const Build *build)
{
	Graph graph = build_graph(build);
	Graph dependents = graph_reverse(&graph);
	Id *order = build_order(build, &dependents);
	uint32_t *counts = graph_count_dependents(&dependents, order);
	free(order);
	graph_free(&dependents);
	graph_free(&graph);
	return counts;
}

static Nanos
scaled(Nanos time, double factor)
{
	return time == UNKNOWN ? time : (Nanos)MIN((double)time * factor + 0.5, (double)MAX_BUILD_TIME);
}

static const Nanos *
scaled_list(Arena *arena, const Nanos *times, size_t count, double factor)
{
	Nanos *copy = arena_alloc(arena, count * sizeof *copy);
	for (size_t i = 0; i < count; i++)
		copy[i] = scaled(times[i], factor);
	return copy;
}

void
unit_scale(Build *build, Id unit, double factor)
{
	Unit *changed = &build->units.items[unit];
	changed->cost = scaled(changed->cost, factor);
	changed->frontend = scaled(changed->frontend, factor);
	changed->metadata = scaled(changed->metadata, factor);
	changed->backend = scaled(changed->backend, factor);
	Codegen *codegen = &changed->codegen;
	codegen->handoff = scaled(codegen->handoff, factor);
	codegen->span = scaled(codegen->span, factor);
	codegen->lowering = scaled_list(&build->arena, codegen->lowering, codegen->count, factor);
	codegen->llvm = scaled_list(&build->arena, codegen->llvm, codegen->count, factor);
	codegen->lto = scaled_list(&build->arena, codegen->lto, codegen->lto_count, factor);
}
