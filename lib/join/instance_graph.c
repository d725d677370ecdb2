#include "join/instance_graph.h"

#include <stdlib.h>

#include "read/rust/defpath.h"
#include "read/rust/mono_name.h"

static Id
node_of(InstanceGraph *graph, Interner *ids, Id unit, Str id)
{
	Id node = intern_in(ids, unit, id);
	if (node == graph->nodes.count)
		VEC_PUSH(graph->nodes, (InstanceNode){.unit = unit, .def = NO_ID, .symbol = NO_ID});
	return node;
}

/* Drop glue has its type's symbol, but is only generated because some code drops one. */
static void
describe(InstanceGraph *graph, Id id, Str item, Str def, Str symbol)
{
	InstanceNode *node = &graph->nodes.items[id];
	Id name = intern_in(&graph->items, node->unit, item);
	if (name == graph->node_of_item.count)
		VEC_PUSH(graph->node_of_item, id);
	node->item = intern_key(&graph->items, name);
	node->def = intern_in(&graph->defs, node->unit, def);
	if (defpath_parent(symbol).len && !mono_dropped_type(item).len)
		node->symbol = intern_in(&graph->symbols, node->unit, symbol);
}

InstanceGraph
instance_graph_read(TableReader *table)
{
	enum { ID, ITEM, DEF, SYMBOL, NEEDS };
	Column *at = header_need_all(&table->header, str_split(STR(INSTANCE_COLUMNS), ',')).items;
	Column units = header_find(&table->header, STR("unit"));
	InstanceGraph graph = {.has_units = units != NO_COLUMN};
	Interner ids = {0};
	EdgeList edges = {0};
	for (const Row *row; (row = table_next(table));) {
		Id unit = intern(&graph.units, row_text(row, units));
		Id node = node_of(&graph, &ids, unit, row_name(row, at[ID]));
		describe(&graph, node, row_name(row, at[ITEM]), row->fields[at[DEF]],
		         row->fields[at[SYMBOL]]);
		for (Str rest = row->fields[at[NEEDS]]; rest.len;) {
			Id needed = node_of(&graph, &ids, unit, str_cut(&rest, ' '));
			VEC_PUSH(edges, (Edge){node, needed});
		}
	}
	for (Id node = 0; node < graph.nodes.count; node++)
		if (!graph.nodes.items[node].item.len)
			die_at((Place){table->header.place.file, 0},
			       "no row has the id '%s', which another needs; spell it as there",
			       intern_key(&ids, node).ptr);
	graph.needs = graph_build(graph.nodes.count, edges.items, edges.count);
	free(edges.items);
	intern_free(&ids);
	return graph;
}

Id
instance_named(const InstanceGraph *graph, Str unit, Str item)
{
	Id id = intern_find_in(&graph->items, graph->has_units ? intern_find(&graph->units, unit) : 0,
	                       item);
	return id == NO_ID ? NO_ID : graph->node_of_item.items[id];
}
