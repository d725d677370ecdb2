/*
 * Inlining played through as LLVM does it, callees first, on sums instead of code: a function
 * grows by what it takes in, and goes when its last use does. Time is linear in the module's size.
 */
#ifndef INLINE_ESTIMATE_H
#define INLINE_ESTIMATE_H

#include "analyse/inline/rules.h"

/* A site is profitable if cost - savings + penalty is below its threshold. */
typedef struct {
	RemarkVerdict verdict;
	const char *reason; /* null if the cost decided; otherwise there are no figures */
	int64_t cost;       /* of the callee, with all that was inlined into it */
	int64_t call_savings, argument_savings, constant_savings, dead_savings;
	int64_t penalty; /* below zero where the callee can then be deleted */
	int64_t threshold;
	bool inlined;  /* the verdict, unless a known one was followed */
	int64_t added; /* instructions that the module gained here */
} Decision;

int64_t net_cost(const Decision *decision);

typedef struct {
	Decision *decisions; /* by site */
	int64_t *sizes;      /* by function: its instructions after inlining */
	int64_t final_size;  /* of the functions that remain */
} InlineEstimate;

/* KNOWN is null, or by site a verdict to follow whatever the estimate says, or VERDICT_COUNT. */
InlineEstimate estimate_inlining(const Survey *survey, Policy policy, const RemarkVerdict *known);
void estimate_free(InlineEstimate *estimate);

#endif
