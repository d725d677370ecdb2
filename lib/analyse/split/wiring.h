/* The dependencies among the parts of a plan. */
#ifndef SPLIT_WIRING_H
#define SPLIT_WIRING_H

#include "analyse/split/plan.h"

/*
 * From each part to those that it depends on. A part takes over the dependencies that its symbols
 * use, and all those that no symbol is seen to use, as for macros and build scripts. A dependent
 * waits for the parts that it uses, or for all of them if the recording does not show which.
 */
Graph wire_parts(const Plan *plan);

#endif
