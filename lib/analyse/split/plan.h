/*
 * The planner has four words of its own, from the smallest to the largest:
 *
 *	atom   symbols that Rust does not let part: a cycle, or a type with its impls
 *	block  atoms that the search moves as one; a module, as far as cycles allow
 *	part   a crate of the planned build. While one unit is being divided, its parts have
 *	       no units yet and are numbered from 0 as its shares
 *	plan   the part that each symbol goes to
 */
#ifndef SPLIT_PLAN_H
#define SPLIT_PLAN_H

#include "load/codebase.h"
#include "predict/model/model.h"
#include "predict/schedule/simulate.h"

/* A unit of the planned build. The recorded ones come first, as what remains of each. */
typedef struct {
	Id origin;   /* the recorded unit whose code it takes */
	Id original; /* the part whose code it compiles again, as a unit test does; else itself */
	Str name;    /* of its crate; empty until it is given one */
} Part;

typedef struct {
	const Codebase *codebase;
	Id *part_of; /* by symbol */
	VEC(Part) parts;
	bool *is_split;   /* by recorded unit */
	EdgeList removed; /* references to take as gone; not owned */
} Plan;

/* The plan that changes nothing. */
Plan plan_new(const Codebase *codebase);
Plan plan_copy(const Plan *plan);
void plan_free(Plan *plan);

/*
 * Divides UNIT, which is whole, by SHARE_OF each of its symbols: share 0 remains, and the other
 * COUNT - 1 become the next parts. Units that compile the same code again are divided alike.
 */
void plan_divide(Plan *plan, Id unit, const Id *share_of, size_t count);

/* Whether UNIT is linked as a program, so that what remains of it must sit above all its parts. */
bool stays_on_top(const Codebase *codebase, Id unit);

/* UNIT's `main`, or NO_ID. */
Id entry_point(const Codebase *codebase, Id unit);

/* By module of UNIT, the part that it goes to, bar single items. The root remains. */
Id *module_parts(const Plan *plan, Id unit);

#endif
