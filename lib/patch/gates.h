/* What a dependency's feature gates, from its sources. This spares most checks that would fail. */
#ifndef PATCH_GATES_H
#define PATCH_GATES_H

#include "base/intern.h"
#include "base/words.h"

/* Adds the names of the public items in FILES that have a cfg on FEATURE. */
void add_gated_names(Interner *names, Words files, Str feature);

/* The first of NAMES that FILES use as a type, a method, a path's end or an attribute's key; or
 * empty. */
Str first_used_name(const Interner *names, Words files);

#endif
