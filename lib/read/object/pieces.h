/*
 * One crate's machine code as a graph. A piece is a function, a static, or data without a name,
 * such as a vtable, and it leads to the pieces that its relocations name.
 */
#ifndef OBJECT_PIECES_H
#define OBJECT_PIECES_H

#include "base/graph/graph.h"
#include "read/object/object.h"

typedef struct {
	ObjectSymbol symbol;
	Str cgu;
	bool is_item; /* one of rustc's mono items */
} Piece;

/* Start with {0}, add each object, and link them. */
typedef struct {
	VEC(Piece) list;
	/* The rest is private. */
	Graph uses;
	Interner globals;
	EdgeList edges, definitions, imports; /* the last two lead from a piece to a global's name */
	Id *visitors;
} Pieces;

void pieces_add(Pieces *pieces, const ObjectFile *object, Str cgu);
void pieces_link(Pieces *pieces);

/* Fills USED with the items that ITEM refers to, also through nameless data. Returns that data's
 * size. */
uint64_t pieces_used_by(Pieces *pieces, Id item, IdList *used);

#endif
