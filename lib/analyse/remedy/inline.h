#ifndef REMEDY_INLINE_H
#define REMEDY_INLINE_H

/* Code that LLVM copies into its callers even in an unoptimised build, as #[inline(always)] tells
 * it. */

#include "load/recording.h"

typedef struct {
	Id callee;     /* the symbol that is marked so; NO_ID if there is none */
	Nanos backend; /* the caller's, beyond what is ordinary for its own source */
} Forced;

Forced forced_into(Recording *recording, Id caller);

#endif
