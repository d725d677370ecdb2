#ifndef LOAD_UPSTREAM_H
#define LOAD_UPSTREAM_H

/* Which of a recording's units depend on which, directly or not. */

#include "load/recording.h"

/* Whether UNIT depends on OTHER. */
bool is_downstream(Recording *recording, Id unit, Id other);

/* The next unit after AFTER, or NO_ID, that all the UNITS depend on; dependencies come first. */
Id next_common_upstream(Recording *recording, IdList units, Id after);

/*
 * By unit, the direct dependency of UNIT through which it is seen, by the shortest way; NO_ID if it
 * is not upstream. SHUNNED, which may be null, marks those to pass over. The caller frees the
 * array.
 */
Id *find_gateways(const Build *build, Id unit, const bool *shunned);

#endif
