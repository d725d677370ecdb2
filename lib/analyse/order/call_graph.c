#include "analyse/order/call_graph.h"

#include <stdlib.h>

Id
call_graph_edge(CallGraph *graph, Str caller, Str callee)
{
	Id ends[2] = {intern(&graph->functions, caller)};
	ends[1] = intern(&graph->functions, callee);
	Id edge = intern(&graph->pairs, KEY_OF(ends));
	if (edge == graph->edges.count)
		VEC_PUSH(graph->edges, (CallEdge){ends[0], ends[1], 0});
	return edge;
}

void
call_graph_count(CallGraph *graph, Id edge, int64_t count, Place place)
{
	if (graph->edges.items[edge].count > INT64_MAX - count)
		die_at(place, "the counts of one call add up to more than 9e18");
	graph->edges.items[edge].count += count;
}

CallGraph
call_graph_read(TableReader *input)
{
	CallGraph graph = {0};
	Column caller = header_need(&input->header, STR("caller"));
	Column callee = header_need(&input->header, STR("callee"));
	Column counts = header_need(&input->header, STR("count"));
	for (const Row *row; (row = table_next(input));) {
		int64_t count = row_count(row, counts);
		if (count == UNKNOWN)
			die_at(row->place, "the call has no count; get counts with 'llparse -p' or stackparse");
		Id edge = call_graph_edge(&graph, row_name(row, caller), row_name(row, callee));
		call_graph_count(&graph, edge, count, row->place);
	}
	return graph;
}

static void
number_by_name(CallGraph *graph)
{
	Interner sorted = {0};
	Id *by_name = intern_sorted(&graph->functions);
	Id *new_ids = xcalloc(intern_count(&graph->functions), sizeof *new_ids);
	for (size_t i = 0; i < intern_count(&graph->functions); i++)
		new_ids[by_name[i]] = intern(&sorted, intern_key(&graph->functions, by_name[i]));
	for (size_t i = 0; i < graph->edges.count; i++) {
		CallEdge *edge = &graph->edges.items[i];
		*edge = (CallEdge){new_ids[edge->caller], new_ids[edge->callee], edge->count};
	}
	intern_free(&graph->functions);
	intern_free(&graph->pairs);
	graph->functions = sorted;
	free(by_name);
	free(new_ids);
}

static int
by_count(const void *left, const void *right)
{
	const CallEdge *a = left;
	const CallEdge *b = right;
	if (a->count != b->count)
		return COMPARE(b->count, a->count);
	return a->caller != b->caller ? COMPARE(a->caller, b->caller) : COMPARE(a->callee, b->callee);
}

void
call_graph_keep_hot(CallGraph *graph, int64_t min_count, size_t top)
{
	number_by_name(graph);
	VEC_SORT(graph->edges, by_count);
	graph->edges.count = MIN(graph->edges.count, top);
	while (graph->edges.count && VEC_LAST(graph->edges).count < min_count)
		graph->edges.count--;
}

void
call_graph_write(const CallGraph *graph, TableWriter *out)
{
	put_header(out, CALL_COLUMNS);
	for (size_t i = 0; i < graph->edges.count; i++) {
		const CallEdge *edge = &graph->edges.items[i];
		put_text(out, intern_key(&graph->functions, edge->caller));
		put_text(out, intern_key(&graph->functions, edge->callee));
		put_count(out, edge->count);
		end_row(out);
	}
}
