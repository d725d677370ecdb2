#include "analyse/order/cluster.h"

#include <stdlib.h>

/*
 * A merge is refused if it would make a cluster larger, or join densities further apart, than this.
 */
#define MAX_CLUSTER_BYTES (1 << 20)
#define MAX_DENSITY_RATIO 8.0

typedef struct {
	double calls, bytes; /* of the whole cluster, in its first function */
	Id main_caller;
	Id leader; /* leads, in steps, to the first function of the cluster */
	Id next, last;
	bool is_hot;
} Node;

typedef struct {
	double density;
	Id function;
} Cluster;

static int
by_density(const void *left, const void *right)
{
	const Cluster *a = left;
	const Cluster *b = right;
	return a->density != b->density ? COMPARE(b->density, a->density)
	                                : COMPARE(a->function, b->function);
}

/* A function runs whenever it is called or returned to, so both ends of an edge get its count. */
static Node *
make_nodes(const CallGraph *graph, const int64_t *bytes)
{
	size_t count = intern_count(&graph->functions);
	Node *nodes = xcalloc(count, sizeof *nodes);
	for (Id id = 0; id < count; id++)
		nodes[id] = (Node){0, (double)bytes[id], NO_ID, id, NO_ID, id, false};
	for (size_t i = 0; i < graph->edges.count; i++) {
		const CallEdge *edge = &graph->edges.items[i];
		Node *caller = &nodes[edge->caller];
		Node *callee = &nodes[edge->callee];
		caller->calls += (double)edge->count;
		callee->calls += (double)edge->count;
		caller->is_hot = caller->bytes > 0;
		callee->is_hot = callee->bytes > 0;
		if (callee->main_caller == NO_ID && caller != callee && caller->is_hot)
			callee->main_caller = edge->caller; /* the edges come largest first */
	}
	return nodes;
}

/* The first functions of the clusters, densest first; the caller frees the array. */
static Cluster *
rank_clusters(const Node *nodes, size_t node_count, size_t *count)
{
	Cluster *ranked = xcalloc(node_count, sizeof *ranked);
	*count = 0;
	for (Id id = 0; id < node_count; id++)
		if (nodes[id].is_hot && nodes[id].leader == id)
			ranked[(*count)++] = (Cluster){nodes[id].calls / nodes[id].bytes, id};
	sort(ranked, *count, sizeof *ranked, by_density);
	return ranked;
}

static Id
leader_of(Node *nodes, Id id)
{
	while (nodes[id].leader != id)
		id = nodes[id].leader = nodes[nodes[id].leader].leader;
	return id;
}

static void
join_main_caller(Node *nodes, Id id)
{
	Node *callee = &nodes[id];
	if (callee->main_caller == NO_ID)
		return;
	Id leader = leader_of(nodes, callee->main_caller);
	Node *caller = &nodes[leader];
	double bytes = caller->bytes + callee->bytes;
	double densest = MAX(caller->calls / caller->bytes, callee->calls / callee->bytes);
	double sparsest = MIN(caller->calls / caller->bytes, callee->calls / callee->bytes);
	if (leader == id || bytes > MAX_CLUSTER_BYTES || sparsest * MAX_DENSITY_RATIO < densest)
		return;
	callee->leader = leader;
	nodes[caller->last].next = id;
	caller->last = callee->last;
	caller->calls += callee->calls;
	caller->bytes = bytes;
}

IdList
cluster_functions(const CallGraph *graph, const int64_t *bytes)
{
	size_t node_count = intern_count(&graph->functions);
	Node *nodes = make_nodes(graph, bytes);
	size_t count;
	Cluster *ranked = rank_clusters(nodes, node_count, &count);
	for (size_t i = 0; i < count; i++)
		join_main_caller(nodes, ranked[i].function);
	free(ranked);

	IdList order = {0};
	ranked = rank_clusters(nodes, node_count, &count);
	for (size_t i = 0; i < count; i++)
		for (Id id = ranked[i].function; id != NO_ID; id = nodes[id].next)
			VEC_PUSH(order, id);
	free(ranked);
	free(nodes);
	return order;
}
