#include "join/blame.h"

#include <stdlib.h>

#include "base/graph/components.h"
#include "base/rank.h"
#include "read/rust/mono_name.h"

/* What more symbols need than this is the crate's. It keeps the sets' memory linear. */
enum { MOST_SHARERS = 1000 };

/* Generics may call one another in a circle, so the search for the outermost must end. */
enum { MOST_LEADERS = 16 };

static bool
is_root(const InstanceGraph *graph, Id node)
{
	return graph->nodes.items[node].symbol != NO_ID;
}

/* The graph without the edges into roots, which are compiled for their own sake. */
static Graph
stop_at_roots(const InstanceGraph *graph)
{
	EdgeList edges = {0};
	for (Id node = 0; node < graph->nodes.count; node++) {
		Ids needs = graph_targets(&graph->needs, node);
		for (size_t i = 0; i < needs.count; i++)
			if (!is_root(graph, needs.items[i]))
				VEC_PUSH(edges, (Edge){node, needs.items[i]});
	}
	Graph stopped = graph_build(graph->nodes.count, edges.items, edges.count);
	free(edges.items);
	return stopped;
}

/* The members of a cycle have the same needers, and a component comes before all that need it. */
static void
find_needers(Blames *blames, const InstanceGraph *graph, const Graph *stopped)
{
	Components components = graph_components(stopped);
	Graph condensed = graph_condense(stopped, components.of_node, components.count);
	Graph users = graph_reverse(&condensed);
	Id *needers = xcalloc(components.count, sizeof *needers);
	for (Id node = 0; node < graph->nodes.count; node++)
		if (is_root(graph, node))
			needers[components.of_node[node]] =
			    owners_one(&blames->sets, graph->nodes.items[node].symbol);
	IdList sets = {0};
	for (Id component = (Id)components.count; component-- > 0; sets.count = 0) {
		Ids direct = graph_targets(&users, component);
		for (size_t i = 0; i < direct.count; i++)
			VEC_PUSH(sets, needers[direct.items[i]]);
		if (direct.count)
			needers[component] = owners_union(&blames->sets, sets.items, sets.count);
	}
	for (Id node = 0; node < graph->nodes.count; node++)
		blames->of_node[node].needers = needers[components.of_node[node]];
	free(sets.items);
	free(needers);
	free(components.of_node);
	graph_free(&users);
	graph_free(&condensed);
}

/* Breadth first, from the entries in QUEUE. */
static void
spread_entries(Blame *blames, const Graph *stopped, IdList queue)
{
	for (size_t at = 0; at < queue.count; at++) {
		Blame from = blames[queue.items[at]];
		Ids needs = graph_targets(stopped, queue.items[at]);
		for (const Id *next = needs.items; next < needs.items + needs.count; next++) {
			if (blames[*next].root != NO_ID)
				continue;
			blames[*next] = (Blame){blames[*next].needers, from.root, from.entry, from.steps + 1};
			VEC_PUSH(queue, *next);
		}
	}
	free(queue.items);
}

/* What both a call and a drop lead to goes to the call, which the source shows. */
static void
find_entries(Blame *blames, const InstanceGraph *graph, const Graph *stopped, const Id *by_name)
{
	for (const Id *root = by_name; root < by_name + graph->nodes.count; root++) {
		Ids needs = is_root(graph, *root) ? graph_targets(stopped, *root) : (Ids){0};
		for (size_t i = 0; i < needs.count; i++)
			if (blames[needs.items[i]].root == NO_ID)
				blames[needs.items[i]] =
				    (Blame){blames[needs.items[i]].needers, *root, needs.items[i], 1};
	}
	IdList entries[2] = {0}; /* calls, and drops */
	for (const Id *node = by_name; node < by_name + graph->nodes.count; node++) {
		IdList *list = &entries[mono_dropped_type(graph->nodes.items[*node].item).len > 0];
		if (blames[*node].steps == 1)
			VEC_PUSH(*list, *node);
	}
	spread_entries(blames, stopped, entries[0]);
	spread_entries(blames, stopped, entries[1]);
}

/* By root, a root that leads to it and has about as many instances, both being generic; else NO_ID.
 */
static Id *
find_outer_generics(const Blame *blames, const InstanceGraph *graph, const Id *by_name)
{
	const InstanceNode *nodes = graph->nodes.items;
	size_t *counts = xcalloc(intern_count(&graph->defs), sizeof *counts);
	for (Id node = 0; node < graph->nodes.count; node++)
		if (is_root(graph, node) && !item_is_closure(nodes[node].item))
			counts[nodes[node].def]++;
	Id *outer = no_ids(graph->nodes.count);
	for (const Id *node = by_name; node < by_name + graph->nodes.count; node++) {
		Id root = blames[*node].root;
		size_t count = root == NO_ID ? 0 : counts[nodes[root].def];
		Ids needs = count > 1 ? graph_targets(&graph->needs, *node) : (Ids){0};
		for (size_t i = 0; i < needs.count; i++) {
			Id inner = needs.items[i];
			if (is_root(graph, inner) && outer[inner] == NO_ID &&
			    counts[nodes[inner].def] > count / 2 && counts[nodes[inner].def] <= 2 * count)
				outer[inner] = root;
		}
	}
	free(counts);
	return outer;
}

static Id *
find_leaders(const Blame *blames, const InstanceGraph *graph, const Id *by_name)
{
	Id *outer = find_outer_generics(blames, graph, by_name);
	Id *leaders = xcalloc(graph->nodes.count, sizeof *leaders);
	for (Id node = 0; node < graph->nodes.count; node++) {
		leaders[node] = node;
		for (int step = 0; step < MOST_LEADERS && outer[leaders[node]] != NO_ID; step++)
			leaders[node] = outer[leaders[node]];
	}
	free(outer);
	return leaders;
}

Blames
find_blames(const InstanceGraph *graph)
{
	size_t count = graph->nodes.count;
	Blames blames = {xcalloc(count, sizeof(Blame)), .sets = {.most = MOST_SHARERS}};
	Ranked *names = xcalloc(count, sizeof *names);
	for (Id node = 0; node < count; node++) {
		names[node] = (Ranked){0, graph->nodes.items[node].item, node};
		blames.of_node[node] = (Blame){NO_OWNERS, is_root(graph, node) ? node : NO_ID, NO_ID, 0};
	}
	Id *by_name = ranked_ids(names, count);
	Graph stopped = stop_at_roots(graph);
	find_needers(&blames, graph, &stopped);
	find_entries(blames.of_node, graph, &stopped, by_name);
	blames.leaders = find_leaders(blames.of_node, graph, by_name);
	graph_free(&stopped);
	free(by_name);
	return blames;
}
