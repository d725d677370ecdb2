/* A call graph with counts, from the table "caller callee count". */
#ifndef ORDER_CALL_GRAPH_H
#define ORDER_CALL_GRAPH_H

#include "base/intern.h"
#include "base/table/reader.h"
#include "base/table/writer.h"

#define CALL_COLUMNS "caller,callee,count"

typedef struct {
	Id caller, callee;
	int64_t count;
} CallEdge;

/* {0} is empty. */
typedef struct {
	Interner functions;
	Interner pairs;
	VEC(CallEdge) edges; /* by pair, until they are sorted */
} CallGraph;

/* The edge between two functions, which is added with a count of 0 if it is new. */
Id call_graph_edge(CallGraph *graph, Str caller, Str callee);
/* PLACE is blamed if the sum overflows. */
void call_graph_count(CallGraph *graph, Id edge, int64_t count, Place place);

/* Rows for one pair add up. */
CallGraph call_graph_read(TableReader *input);

/*
 * Keeps the TOP edges that have at least MIN_COUNT, largest first, and numbers the functions in
 * the order of their names, so that an id can break a tie. No edge may be added afterwards.
 */
void call_graph_keep_hot(CallGraph *graph, int64_t min_count, size_t top);

void call_graph_write(const CallGraph *graph, TableWriter *out);

#endif
