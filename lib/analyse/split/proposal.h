/* A user's own split: a MAP of `module part`, as crate-split(1) describes it. */
#ifndef SPLIT_PROPOSAL_H
#define SPLIT_PROPOSAL_H

#include "analyse/split/planner.h"

#define MAP_COLUMNS "module,part"

/*
 * Makes MAP the plan of PLANNER, which has just begun. If Rust would refuse it, the plan stays as
 * it was, the blockers say why, and the result is false. A row that names nothing is fatal.
 */
bool planner_take_proposal(Planner *planner, const Table *map);

#endif
