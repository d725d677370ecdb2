/* LLVM's own verdicts, from the table that llparse -r makes, matched to call sites. */
#ifndef INLINE_OBSERVED_H
#define INLINE_OBSERVED_H

#include "analyse/inline/survey.h"
#include "read/ir/remarks.h"

typedef struct {
	RemarkVerdict verdict; /* VERDICT_COUNT where LLVM gave none */
	int64_t cost, threshold;
	Str position;
} Observation;

typedef struct {
	const char *file;
	Interner pairs; /* caller, tab, callee */
	VEC(struct ObservedPair) by_pair;
} Observations;

/* If UNIT is not null, rows of other units are left out. */
Observations observations_load(const char *path, const char *unit);

/*
 * By site; the caller frees the array. Remarks name no site, only its two ends, so the sites of
 * one pair take that pair's remarks in order.
 */
Observation *observations_match(Observations *observations, const Survey *survey);

#endif
