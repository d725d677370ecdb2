/* A table of instances, read as a graph: which function makes rustc generate which. */
#ifndef JOIN_INSTANCE_GRAPH_H
#define JOIN_INSTANCE_GRAPH_H

#include "base/graph/graph.h"
#include "base/table/reader.h"

#define INSTANCE_COLUMNS "id,item,def,symbol,needs"

typedef struct {
	Str item;
	Id unit, def;
	Id symbol; /* whose own code it is; NO_ID for another crate's code, and for drop glue */
} InstanceNode;

typedef struct {
	VEC(InstanceNode) nodes;
	Graph needs;
	Interner units;
	Interner defs, symbols; /* within each unit */
	bool has_units;
	/* The rest is private. */
	Interner items;
	IdList node_of_item;
} InstanceGraph;

/* Rows of one id are one instance, with all their needs. */
InstanceGraph instance_graph_read(TableReader *table);

/* NO_ID if it is not there. */
Id instance_named(const InstanceGraph *graph, Str unit, Str item);

#endif
