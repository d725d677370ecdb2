/* How much code an instance is, for sharing out the time that is known only for its whole CGU. */
#ifndef MONO_SIZE_H
#define MONO_SIZE_H

#include "mono/generics.h"

/* In MIR statements. GENERIC is null for a shim, which rustc does not size. */
static inline int64_t
instance_size(const Generic *generic)
{
	enum { PER_FUNCTION = 12, SHIM_BODY = 6 };
	return PER_FUNCTION + (generic ? generic->size : SHIM_BODY);
}

#endif
