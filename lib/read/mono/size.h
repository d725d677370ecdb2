/* How much code an instance is, for sharing out the time that is known only for its whole CGU. */
#ifndef MONO_SIZE_H
#define MONO_SIZE_H

#include "read/mono/generics.h"

/*
 * In MIR statements. GENERIC is null for a shim, which rustc does not size. The constants are
 * fitted to the times of measured CGUs.
 */
static inline int64_t
instance_size(const Generic *generic)
{
	enum { PER_FUNCTION = 14, SHIM = 8 };
	return generic ? PER_FUNCTION + generic->size : SHIM;
}

#endif
