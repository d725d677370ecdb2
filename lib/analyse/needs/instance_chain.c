#include "analyse/needs/instance_chain.h"

#include <stdlib.h>

#include "analyse/needs/chain.h"
#include "join/instance_graph.h"
#include "read/rust/mono_name.h"
#include "read/rust/syntax.h"

/* By definition, whether TO names it. A crate's own generics are spelled without the crate. */
static bool *
find_generics(const InstanceGraph *graph, Str to)
{
	bool *is_meant = xcalloc(intern_count(&graph->defs), sizeof *is_meant);
	Buf wanted = {0};
	Buf spoken = {0};
	add_spoken_name(&wanted, to);
	for (Id id = 0; id < intern_count(&graph->defs); id++, spoken.len = 0) {
		Str def = intern_key(&graph->defs, id);
		add_spoken_name(&spoken, def);
		is_meant[id] = str_equal(buf_str(&spoken), buf_str(&wanted)) ||
		               (def.len && str_equal(def, str_after(to, PATH_SEPARATOR)));
	}
	free(wanted.ptr);
	free(spoken.ptr);
	return is_meant;
}

/* The symbol whose own code NODE is, or NO_ID. */
static Id
symbol_of_node(const Codebase *codebase, const InstanceGraph *graph, const InstanceNode *node)
{
	Id unit = intern_find(&codebase->build.names, intern_key(&graph->units, node->unit));
	return node->symbol == NO_ID
	           ? NO_ID
	           : find_symbol(codebase, unit, intern_key(&graph->symbols, node->symbol));
}

/* Null if TO names nothing. */
static End *
mark_ends(const Codebase *codebase, const InstanceGraph *graph, Str from, Str to)
{
	End *symbols = xcalloc(codebase->symbol_count, sizeof *symbols);
	End *ends = xcalloc(graph->nodes.count, sizeof *ends);
	bool *is_meant = find_generics(graph, to);
	bool has_goal = false;
	mark_end(codebase, from, END_START, symbols);
	for (Id id = 0; id < graph->nodes.count; id++) {
		const InstanceNode *node = &graph->nodes.items[id];
		Id symbol = symbol_of_node(codebase, graph, node);
		bool is_goal = str_equal(node->item, to) || is_meant[node->def];
		ends[id] = is_goal ? END_GOAL : symbol == NO_ID ? END_NEITHER : symbols[symbol];
		has_goal |= is_goal;
	}
	free(is_meant);
	free(symbols);
	if (has_goal)
		return ends;
	free(ends);
	return NULL;
}

bool
put_instance_chain(const Codebase *codebase, Str from, Str to, TableWriter *out)
{
	TableReader *table =
	    recording_table(codebase->recording, "instances.tsv", "unit," INSTANCE_COLUMNS);
	InstanceGraph graph = table ? instance_graph_read(table) : (InstanceGraph){0};
	End *ends = mark_ends(codebase, &graph, from, to);
	if (!ends)
		return false;
	IdList chain = shortest_chain(&graph.needs, 1, ends);
	put_header(out, CHAIN_COLUMNS);
	for (size_t step = 0; step < chain.count; step++) {
		const InstanceNode *node = &graph.nodes.items[chain.items[chain.count - 1 - step]];
		Id symbol = symbol_of_node(codebase, &graph, node);
		put_count(out, (int64_t)step);
		put_field(out, !step ? STR("") : symbol == NO_ID ? STR("instantiates") : STR("uses"));
		put_field(out, intern_key(&graph.units, node->unit));
		put_field(out, symbol == NO_ID ? STR("") : codebase->symbols[symbol].path);
		put_field(out, node->item);
		put_field(out, symbol == NO_ID ? STR("") : codebase->symbols[symbol].file);
		end_row(out);
	}
	free(chain.items);
	free(ends);
	return true;
}
