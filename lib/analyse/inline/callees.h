/* The code that inlining each function adds, summed over its sites and over modules. */
#ifndef INLINE_CALLEES_H
#define INLINE_CALLEES_H

#include "analyse/inline/estimate.h"

/* {0} is empty. */
typedef struct {
	Interner symbols;
	VEC(struct CalleeTotal) totals;
	int64_t final_size;
} Callees;

void callees_add(Callees *callees, const Survey *survey, const InlineEstimate *estimate);
/* Adds what differs between two estimates, after callees_add for the same module. */
void callees_add_change(Callees *callees, const Survey *survey, const InlineEstimate *before,
                        const InlineEstimate *after);

/* Most added code first. BACKEND_TIME, which may be UNKNOWN, is shared by the final size. */
void callees_write(Callees *callees, Nanos backend_time, bool with_changes, Output *out);

#endif
