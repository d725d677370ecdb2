/* Where a module goes when its symbols do not all go to one place. */
#ifndef SPLIT_VOTE_H
#define SPLIT_VOTE_H

#include "load/codebase.h"

/*
 * By module of UNIT, the group that most of its own symbols are in, or without any, most of its
 * children. GROUP_OF is by symbol of UNIT. The caller frees the array.
 */
Id *vote_modules(const Codebase *codebase, Id unit, const Id *group_of, size_t group_count);

#endif
