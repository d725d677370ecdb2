/*
 * Who pays for generics. An instance is compiled in the crate that uses it, not in the one that
 * defines it, so when code moves, that time follows the users.
 */
#ifndef SPLIT_INSTANCES_H
#define SPLIT_INSTANCES_H

#include "analyse/split/codebase.h"

#define MONO_COLUMNS "unit,item,symbol,backend_ms"

/*
 * Turns the backend time of the generic instances in MONO into the `instances` of the symbols that
 * lead to them. What stays crate-wide is other crates' generics over other crates' types.
 */
void charge_instances(Codebase *codebase, TableReader *mono);

#endif
