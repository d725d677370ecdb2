/*
 * A minimum cut. Flow leaves a hub of the cycle, each reference carries one unit, and each symbol
 * soaks up some in proportion to its time. The references that fill up first lead to the most time
 * for their number. Against the edges, the same finds what would no longer need the hub.
 */
#include "analyse/split/cut.h"

#include <stdlib.h>

#include "base/rank.h"

enum {
	HUBS = 3,
	MANY_EDGES = 100000, /* past this, one hub must do, and thirst grows in larger steps */
	FINEST = 64,         /* a reference must free this fraction of the cycle */
	MOST_PHASES = 20,    /* any cut is checked afterwards, so the flow need not be exact */
	REFERENCE = 1 << 22,
	RULE = 1 << 30,
};

/* Each edge of the cycle has an arc along it and one against it. */
typedef struct {
	Id head, back;
	int32_t room;
} Arc;

typedef struct {
	Id node;
	int32_t offered, placed;
} FlowStep;

typedef struct {
	const Atoms *atoms;
	IdList symbols; /* by node */
	Id *node_of;
	EdgeList edges;
	VEC(bool) are_rules;
	uint32_t *first_arc; /* by node, and one more */
	Id *arc_along;       /* by edge */
	Arc *arcs;
	int32_t *thirst;
	uint32_t *depth, *next_arc; /* a depth of 0 is out of reach */
} Network;

/* TAILS has the two ends of each edge in turn. */
static void
lay_arcs(Network *net, IdList tails)
{
	Graph by_tail = graph_group(tails.items, tails.count, net->symbols.count);
	Id *places = xcalloc(tails.count, sizeof *places);
	for (Id arc = 0; arc < tails.count; arc++)
		places[by_tail.targets[arc]] = arc;
	net->first_arc = by_tail.first;
	net->arcs = xcalloc(tails.count, sizeof *net->arcs);
	net->arc_along = xcalloc(tails.count / 2, sizeof *net->arc_along);
	for (size_t end = 0; end < tails.count; end++)
		net->arcs[places[end]] = (Arc){tails.items[end ^ 1], places[end ^ 1], 0};
	for (size_t edge = 0; edge < tails.count / 2; edge++)
		net->arc_along[edge] = places[2 * edge];
	free(by_tail.targets);
	free(places);
}

static Network
network_new(const Atoms *atoms)
{
	Network net = {.atoms = atoms, .node_of = xcalloc(atoms->symbol_count, sizeof(Id))};
	for (Id id = 0; id < atoms->symbol_count; id++) {
		net.node_of[id] = atoms->of_symbol[id] == atoms->largest ? (Id)net.symbols.count : NO_ID;
		if (net.node_of[id] != NO_ID)
			VEC_PUSH(net.symbols, id);
	}
	IdList tails = {0};
	for (Id node = 0; node < net.symbols.count; node++) {
		Ids needs = graph_targets(&atoms->tied, net.symbols.items[node]);
		for (size_t i = 0; i < needs.count; i++) {
			if (net.node_of[needs.items[i]] == NO_ID)
				continue;
			VEC_PUSH(net.edges, (Edge){node, net.node_of[needs.items[i]]});
			VEC_PUSH(net.are_rules,
			         is_rule(atoms, (Edge){net.symbols.items[node], needs.items[i]}));
			VEC_PUSH(tails, node);
			VEC_PUSH(tails, net.node_of[needs.items[i]]);
		}
	}
	lay_arcs(&net, tails);
	net.thirst = xcalloc(net.symbols.count, sizeof *net.thirst);
	net.depth = xcalloc(net.symbols.count, sizeof *net.depth);
	net.next_arc = xcalloc(net.symbols.count, sizeof *net.next_arc);
	free(tails.items);
	return net;
}

static void
network_free(Network *net)
{
	free(net->symbols.items);
	free(net->node_of);
	free(net->edges.items);
	free(net->are_rules.items);
	free(net->first_arc);
	free(net->arc_along);
	free(net->arcs);
	free(net->thirst);
	free(net->depth);
	free(net->next_arc);
}

static Nanos
time_of(const Network *net, Id node)
{
	return symbol_time(&net->atoms->symbols[net->symbols.items[node]]);
}

/* Sets the depths from HUB. Returns whether a symbol in reach is still thirsty. */
static bool
survey(Network *net, Id hub)
{
	memset(net->depth, 0, net->symbols.count * sizeof *net->depth);
	Id *queue = net->next_arc;
	queue[0] = hub;
	net->depth[hub] = 1;
	bool is_thirsty = false;
	for (size_t at = 0, count = 1; at < count; at++) {

		is_thirsty |= net->thirst[queue[at]] > 0;
		for (size_t i = net->first_arc[queue[at]]; i < net->first_arc[queue[at] + 1]; i++) {
			Arc arc = net->arcs[i];
			if (arc.room && !net->depth[arc.head]) {
				net->depth[arc.head] = net->depth[queue[at]] + 1;
				queue[count++] = arc.head;
			}
		}
	}
	return is_thirsty;
}

static FlowStep
offer(Network *net, Id node, int32_t amount)
{
	int32_t drunk = MIN(amount, net->thirst[node]);
	net->thirst[node] -= drunk;
	return (FlowStep){node, amount, drunk};
}

/* One phase of Dinic's algorithm: pours all that fits along arcs that lead deeper. */
static void
pour(Network *net, Id hub)
{
	VEC(FlowStep) path = {0};
	memcpy(net->next_arc, net->first_arc, net->symbols.count * sizeof *net->next_arc);
	VEC_PUSH(path, offer(net, hub, RULE));
	for (;;) {
		FlowStep step = VEC_LAST(path);
		uint32_t *next = &net->next_arc[step.node];
		if (step.placed < step.offered && *next < net->first_arc[step.node + 1]) {
			Arc arc = net->arcs[*next];
			if (arc.room && net->depth[arc.head] == net->depth[step.node] + 1)
				VEC_PUSH(path, offer(net, arc.head, MIN(arc.room, step.offered - step.placed)));
			else
				++*next;
			continue;
		}
		if (!--path.count)
			break;
		next = &net->next_arc[VEC_LAST(path).node];
		net->arcs[*next].room -= step.placed;
		net->arcs[net->arcs[*next].back].room += step.placed;
		VEC_LAST(path).placed += step.placed;
		*next += step.placed < step.offered;
	}
	free(path.items);
}

static void
drain(Network *net, bool backwards)
{
	for (size_t i = 0; i < net->edges.count; i++) {
		Arc *along = &net->arcs[net->arc_along[i]];
		int32_t room = net->are_rules.items[i] ? RULE : REFERENCE;
		along->room = backwards ? 0 : room;
		net->arcs[along->back].room = backwards ? room : 0;
	}
	memset(net->thirst, 0, net->symbols.count * sizeof *net->thirst);
}

/* The edges of the first cut that appears as the symbols' thirst grows. */
static IdList
first_cut(Network *net, Id hub, bool backwards)
{
	double total = (double)net->atoms->atoms[net->atoms->largest].time;
	int growth = net->edges.count > MANY_EDGES ? 4 : 2;
	IdList cut = {0};
	drain(net, backwards);
	for (int units = 4, before = 0; units <= FINEST && !cut.count;
	     before = units, units *= growth) {
		double scale = (double)REFERENCE * (units - before) / total;
		for (Id node = 0; node < net->symbols.count; node++)
			net->thirst[node] += (int32_t)((double)time_of(net, node) * scale);
		for (int phase = 0; survey(net, hub) && phase < MOST_PHASES; phase++)
			pour(net, hub);
		for (Id i = 0; i < net->edges.count; i++) {
			bool has_from = net->depth[net->edges.items[i].from],
			     has_to = net->depth[net->edges.items[i].to];
			if (has_from != has_to && has_to == backwards)
				VEC_PUSH(cut, i);
		}
	}
	return cut;
}

/* The time of the dearest component that is left without the edges in CUT, which are ascending. */
static Nanos
largest_without(const Network *net, IdList cut)
{
	EdgeList kept = {0};
	for (Id i = 0, skipped = 0; i < net->edges.count; i++)
		if (skipped < cut.count && cut.items[skipped] == i)
			skipped++;
		else
			VEC_PUSH(kept, net->edges.items[i]);
	Graph graph = graph_build(net->symbols.count, kept.items, kept.count);
	Components components = graph_components(&graph);
	Nanos *times = xcalloc(components.count, sizeof *times), largest = 0;
	for (Id node = 0; node < net->symbols.count; node++) {
		times[components.of_node[node]] += time_of(net, node);
		largest = MAX(largest, times[components.of_node[node]]);
	}
	free(times);
	free(components.of_node);
	graph_free(&graph);
	free(kept.items);
	return largest;
}

/* The nodes by how well connected they are both ways, each with all that is tied to it. */
static Ranked *
rank_hubs(const Network *net)
{
	size_t count = net->symbols.count;
	int64_t(*degrees)[2] = xcalloc(count, sizeof *degrees);
	for (size_t i = 0; i < 2 * net->edges.count; i++) {
		Edge edge = net->edges.items[i / 2];
		Id leader = leader_of(net->atoms, net->symbols.items[i % 2 ? edge.to : edge.from]);
		degrees[net->node_of[leader]][i % 2] += !net->are_rules.items[i / 2];
	}
	Ranked *hubs = xcalloc(count, sizeof *hubs);
	for (Id node = 0; node < count; node++)
		hubs[node] = (Ranked){.value = MIN(degrees[node][0], degrees[node][1]), .id = node};
	rank(hubs, count);
	free(degrees);
	return hubs;
}

EdgeList
cut_cycle(const Atoms *atoms, size_t most)
{
	Network net = network_new(atoms);
	Ranked *hubs = rank_hubs(&net);
	Nanos total = atoms->atoms[atoms->largest].time, best = total / FINEST;
	Id first = atoms_crate(atoms)->symbols.first;
	EdgeList references = {0};
	size_t hub_count = net.edges.count > MANY_EDGES ? 1 : MIN(net.symbols.count, HUBS);
	for (size_t i = 0; i < 2 * hub_count; i++) {
		IdList cut = first_cut(&net, hubs[i / 2].id, i % 2);
		bool is_small = cut.count && cut.count <= most;
		Nanos each = is_small ? (total - largest_without(&net, cut)) / (Nanos)cut.count : 0;
		if (each > best) {
			best = each;
			for (references.count = 0; references.count < cut.count;) {
				Edge edge = net.edges.items[cut.items[references.count]];
				VEC_PUSH(references, (Edge){first + net.symbols.items[edge.from],
				                            first + net.symbols.items[edge.to]});
			}
		}
		free(cut.items);
	}
	free(hubs);
	network_free(&net);
	return references;
}
