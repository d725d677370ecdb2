#include "read/ir/identity.h"

#include <stdlib.h>

#include "base/graph/components.h"

GlobalOrder
global_order(const Module *module, EdgeList needs)
{
	Graph graph = graph_build(module->globals.count, needs.items, needs.count);
	Components components = graph_components(&graph);
	Graph members = graph_group(components.of_node, module->globals.count, components.count);
	graph_free(&graph);
	free(members.first);
	free(needs.items);
	return (GlobalOrder){members.targets, components.of_node};
}

void
global_order_free(GlobalOrder *order)
{
	free(order->bottom_up);
	free(order->component);
}

static EdgeList
all_mentions(const Module *module)
{
	EdgeList edges = {0};
	for (Id id = 0; id < module->globals.count; id++) {
		const Global *global = &module->globals.items[id];
		for (size_t i = 0; global->has_shape && i < global->mention_count; i++)
			VEC_PUSH(edges, (Edge){id, module->mentions.items[global->first_mention + i]});
	}
	return edges;
}

static uint64_t
hash_global(const Module *module, Id id, const Id *component, const uint64_t *hashes)
{
	const Global *global = &module->globals.items[id];
	if (!global->has_shape)
		return hash_bytes(intern_key(&module->symbols, id));
	uint64_t pair[2] = {global->shape};
	for (size_t i = 0; i < global->mention_count; i++) {
		Id other = module->mentions.items[global->first_mention + i];
		if (other == id)
			pair[1] = 0;
		else if (component[other] == component[id])
			pair[1] = hash_bytes(intern_key(&module->symbols, other));
		else
			pair[1] = hashes[other];
		pair[0] = hash_bytes(KEY_OF(pair));
	}
	return pair[0];
}

uint64_t *
global_hashes(const Module *module)
{
	size_t count = module->globals.count;
	GlobalOrder order = global_order(module, all_mentions(module));
	uint64_t *hashes = xcalloc(count, sizeof *hashes);
	for (size_t i = 0; i < count; i++) {
		Id id = order.bottom_up[i];
		hashes[id] = hash_global(module, id, order.component, hashes);
	}
	global_order_free(&order);
	return hashes;
}
