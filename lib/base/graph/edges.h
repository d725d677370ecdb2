/* A graph from a table of edges, `from to`, with its nodes numbered in name order. */
#ifndef GRAPH_EDGES_H
#define GRAPH_EDGES_H

#include "base/graph/graph.h"
#include "base/table/reader.h"

typedef struct {
	Graph graph;
	Str *names;     /* by node; with units, the unit, a tab and the name */
	bool has_units; /* an empty or missing to_unit is the row's unit */
} NamedGraph;

/* A row whose `to` is empty only names a node. */
NamedGraph edges_read(TableReader *input);

#endif
