/* The symbol behind a name in mono items' spelling. Each gives a path of NAMES, or NO_ID. */
#ifndef JOIN_INSTANCES_H
#define JOIN_INSTANCES_H

#include "join/names.h"

/*
 * Whose code ITEM is. Drop glue is its type's, and a shim that of the closure or function it calls.
 */
Id symbol_of_instance(CrateNames *names, Str item);

/*
 * The first of the crate's types, closures and functions that ITEM is instantiated with, other than
 * OWN.
 */
Id cause_of_instance(CrateNames *names, Str item, Id own);

#endif
