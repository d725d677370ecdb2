/*
 * Time in a tree of named frames, as a flame graph shows it. A parent's id is below its children's.
 */
#ifndef EXPORT_TREE_H
#define EXPORT_TREE_H

#include "base/intern.h"
#include "base/table/writer.h"

/* Frames below this depth merge into the one above, so a stack's text stays bounded. */
enum { MAX_TREE_DEPTH = 250 };

typedef struct {
	Id parent; /* NO_ID for a root */
	uint32_t depth;
	Nanos self;
	Nanos total; /* set by tree_sum */
} TreeNode;

/* {0} is empty. */
typedef struct {
	VEC(TreeNode) nodes;
	Interner names; /* by node, in the scope that follows its parent's id */
} CostTree;

/* The child of that name, made if it is new. */
Id tree_child(CostTree *tree, Id parent, Str name);
Str tree_name(const CostTree *tree, Id node);
void tree_sum(CostTree *tree);

/*
 * Writes a line "frame;frame;frame MICROSECONDS" for each stack, in byte order. Frames with less
 * than a millionth of the whole merge into their parents, and rounding carries over, so no time is
 * lost.
 */
void put_folded(CostTree *tree, TableWriter *out);

#endif
