/*
 * Who pays for generics. An instance is compiled in the crate that uses it, not in the one that
 * defines it, so when code moves, that time follows the users.
 */
#ifndef SPLIT_INSTANCES_H
#define SPLIT_INSTANCES_H

#include "load/codebase.h"

/*
 * A copy of RECORDED, in which the backend time of generic instances has become the `instances` of
 * the symbols that lead to them. What several symbols share has become crate-wide.
 */
const Codebase *with_instances_charged(const Codebase *recorded);

#endif
