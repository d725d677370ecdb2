/*
 * Who is to blame for each instance. The crate's own functions are the roots, and each needs all
 * that it reaches before it meets another root. No answer depends on the order of the source.
 */
#ifndef JOIN_BLAME_H
#define JOIN_BLAME_H

#include "base/graph/owners.h"
#include "join/instance_graph.h"

typedef struct {
	Id needers;     /* a set of the graph's symbols */
	Id root;        /* the nearest; NO_ID if none reaches it */
	Id entry;       /* what that root itself refers to on the way; NO_ID for a root */
	uint32_t steps; /* from the root */
} Blame;

typedef struct {
	Blame *of_node;
	OwnerSets sets;
	Id *leaders; /* by root: the outermost own generic that it is instantiated along with, or itself
	              */
} Blames;

Blames find_blames(const InstanceGraph *graph);

#endif
