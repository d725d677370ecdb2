#include "analyse/needs/atoms.h"

#include <stdlib.h>

#include "analyse/needs/layers.h"

static EdgeList
own_references(const Atoms *atoms, EdgeList removed)
{
	Range own = atoms_crate(atoms)->symbols;
	EdgeList edges = {0};
	for (Id from = 0; from < own.count; from++) {
		Ids needs = graph_targets(&atoms->codebase->needs, own.first + from);
		for (size_t i = 0; i < needs.count; i++) {
			Id to = needs.items[i] - own.first;
			if (to < own.count && to != from &&
			    !has_edge(removed, (Edge){own.first + from, needs.items[i]}))
				VEC_PUSH(edges, (Edge){from, to});
		}
	}
	return edges;
}

Graph
unit_references(const Atoms *atoms)
{
	EdgeList edges = own_references(atoms, (EdgeList){0});
	Graph graph = graph_build(atoms->symbol_count, edges.items, edges.count);
	free(edges.items);
	return graph;
}

static void
add_anchors(const Atoms *atoms, Id impl, EdgeList *anchors)
{
	for (Str rest = atoms->symbols[impl].anchors; rest.len;) {
		Id anchor = find_symbol(atoms->codebase, atoms->unit, str_trim(str_cut(&rest, ',')));
		if (anchor != NO_ID)
			VEC_PUSH(*anchors, (Edge){impl, anchor - atoms_crate(atoms)->symbols.first});
	}
}

/* A derived impl cannot leave its type, and may be any that stands beside it and names a trait. */
static Id
choose_anchor(const Atoms *atoms, Id impl, const Id *heights)
{
	Ids anchors = graph_targets(&atoms->anchors, impl);
	Id highest = NO_ID, beside = NO_ID;
	size_t types = 0;
	for (size_t i = 0; i < anchors.count; i++) {
		Id anchor = anchors.items[i];
		Id module = module_in_crate(atoms, anchor);
		if (atoms->symbols[anchor].kind != SYMBOL_TRAIT) {
			types++;
			beside = module == module_in_crate(atoms, impl) ? anchor : NO_ID;
		}
		if (highest == NO_ID || heights[module] > heights[module_in_crate(atoms, highest)])
			highest = anchor;
	}
	return types == 1 && beside != NO_ID ? beside : highest;
}

/* By module, its layer. The anchor in the highest is the least likely to close a cycle. */
static Id *
layer_modules(const Atoms *atoms, const Graph *references)
{
	Id *modules = xcalloc(atoms->symbol_count, sizeof *modules);
	for (Id id = 0; id < atoms->symbol_count; id++)
		modules[id] = module_in_crate(atoms, id);
	Graph users = graph_reverse(references);
	Id *heights = layer_groups(references, &users, modules, atoms_crate(atoms)->modules.count);
	graph_free(&users);
	free(modules);
	return heights;
}

static void
tie(EdgeList *edges, Id a, Id b)
{
	VEC_PUSH(*edges, (Edge){a, b});
	VEC_PUSH(*edges, (Edge){b, a});
}

/* The anchor of an impl that shows none is among the types and traits that it names. */
static void
tie_to_all_named(Atoms *atoms, Id impl, Ids named, EdgeList *edges)
{
	for (size_t i = 0; i < named.count; i++) {
		SymbolKind kind = atoms->symbols[named.items[i]].kind;
		if (kind == SYMBOL_TYPE || kind == SYMBOL_TRAIT)
			tie(edges, impl, atoms->home[impl] = named.items[i]);
	}
}

static void
add_ties(Atoms *atoms, EdgeList *edges)
{
	Graph references = graph_build(atoms->symbol_count, edges->items, edges->count);
	Id *heights = layer_modules(atoms, &references);
	for (Id id = 0; id < atoms->symbol_count; id++)
		atoms->home[id] = id;
	for (Id id = 0; id < atoms->symbol_count; id++) {
		Id holder = atoms->symbols[id].holder;
		if (graph_targets(&atoms->anchors, id).count)
			tie(edges, id, atoms->home[id] = choose_anchor(atoms, id, heights));
		else if (atoms->symbols[id].kind == SYMBOL_IMPL)
			tie_to_all_named(atoms, id, graph_targets(&references, id), edges);
		if (holder == NO_ID)
			continue;
		holder -= atoms_crate(atoms)->symbols.first;
		tie(edges, id, holder);
		if (atoms->home[id] == id)
			atoms->home[id] = holder;
		else if (atoms->symbols[atoms->home[id]].holder == NO_ID)
			atoms->home[holder] = atoms->home[id];
	}
	free(heights);
	graph_free(&references);
}

static void
weigh_atoms(Atoms *atoms)
{
	Nanos *dearest = xcalloc(atoms->count, sizeof *dearest);
	for (Id id = 0; id < atoms->symbol_count; id++) {
		Id atom = atoms->of_symbol[id];
		Nanos time = symbol_time(&atoms->symbols[id]);
		atoms->time += time;
		atoms->atoms[atom].time += time;
		if (time >= dearest[atom]) {
			dearest[atom] = time;
			atoms->atoms[atom].module = module_in_crate(atoms, id);
		}
		if (atoms->atoms[atom].time > atoms->atoms[atoms->largest].time)
			atoms->largest = atom;
	}
	free(dearest);
}

Atoms
atoms_find(const Codebase *codebase, Id unit, EdgeList removed)
{
	Range own = codebase->crates[unit].symbols;
	Atoms atoms = {.codebase = codebase,
	               .unit = unit,
	               .symbols = codebase->symbols + own.first,
	               .symbol_count = own.count,
	               .home = xcalloc(own.count, sizeof(Id))};
	EdgeList edges = own_references(&atoms, removed);
	size_t reference_count = edges.count;
	VEC_RESERVE(edges, 1);
	for (Id id = 0; id < own.count; id++)
		add_anchors(&atoms, id, &edges);
	atoms.anchors =
	    graph_build(own.count, edges.items + reference_count, edges.count - reference_count);
	add_ties(&atoms, &edges);
	atoms.tied = graph_build(own.count, edges.items, edges.count);
	free(edges.items);

	Components components = graph_components(&atoms.tied);
	atoms.of_symbol = components.of_node;
	atoms.count = components.count;
	atoms.atoms = xcalloc(atoms.count, sizeof(Atom));
	atoms.needs = graph_condense(&atoms.tied, atoms.of_symbol, atoms.count);
	atoms.users = graph_reverse(&atoms.needs);
	weigh_atoms(&atoms);
	return atoms;
}

void
atoms_free(Atoms *atoms)
{
	graph_free(&atoms->anchors);
	graph_free(&atoms->tied);
	graph_free(&atoms->needs);
	graph_free(&atoms->users);
	free(atoms->home);
	free(atoms->of_symbol);
	free(atoms->atoms);
}

Id
leader_of(const Atoms *atoms, Id symbol)
{
	/* At most: an impl, its type, the constant around that, and the type that this serves. */
	for (int step = 0; step < 3; step++)
		symbol = atoms->home[symbol];
	return symbol;
}

bool
follows_neighbour(const Atoms *atoms, Id symbol)
{
	Id leader = leader_of(atoms, symbol);
	return leader != symbol && atoms->symbols[leader].module == atoms->symbols[symbol].module;
}

static bool
holds(const Atoms *atoms, Id holder, Id item)
{
	return atoms->symbols[item].holder == atoms_crate(atoms)->symbols.first + holder;
}

bool
is_rule(const Atoms *atoms, Edge edge)
{
	Ids anchors = graph_targets(&atoms->anchors, edge.from);
	for (size_t i = 0; i < anchors.count; i++)
		if (anchors.items[i] == edge.to)
			return true;
	if (atoms->home[edge.from] == edge.to || atoms->home[edge.to] == edge.from ||
	    holds(atoms, edge.from, edge.to) || holds(atoms, edge.to, edge.from))
		return true;
	/* Only a tie leads to an impl without anchors. */
	SymbolKind from = atoms->symbols[edge.from].kind;
	return (from == SYMBOL_TYPE || from == SYMBOL_TRAIT) &&
	       atoms->symbols[edge.to].kind == SYMBOL_IMPL &&
	       !graph_targets(&atoms->anchors, edge.to).count;
}
