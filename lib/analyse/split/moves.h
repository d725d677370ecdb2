/* A plan in a person's terms: which modules and single items go where, and the crates' names. */
#ifndef SPLIT_MOVES_H
#define SPLIT_MOVES_H

#include "analyse/needs/atoms.h"
#include "analyse/split/plan.h"

/*
 * A module takes along all within it that has no move of its own, and a type the impls beside it.
 */
typedef struct {
	Id part;
	Id module, symbol; /* one of them is NO_ID */
	Nanos time;        /* of all that it takes along */
} Move;

typedef VEC(Move) Moves;

/* Appends the moves of the unit of ATOMS: its modules, then its items, each in path order. */
void add_moves(Moves *moves, const Plan *plan, const Atoms *atoms);

Str move_path(const Codebase *codebase, const Move *move);

/* Names each part of MOVES that has no name after its crate and its dearest move. */
void name_parts(Plan *plan, Moves moves);

#endif
