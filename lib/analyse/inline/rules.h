/*
 * What decides a call site, given its cost: attributes, and the threshold for its level and
 * context.
 */
#ifndef INLINE_RULES_H
#define INLINE_RULES_H

#include "analyse/inline/survey.h"
#include "read/ir/remarks.h"

typedef enum { LEVEL_0, LEVEL_1, LEVEL_2, LEVEL_3, LEVEL_S, LEVEL_Z, LEVEL_COUNT } OptLevel;

extern const char *const level_names[LEVEL_COUNT];

typedef enum {
	CONTEXT_PLAIN,
	CONTEXT_LOOP,
	CONTEXT_COLD,
	CONTEXT_LANDING_PAD,
	CONTEXT_RECURSION,
	CONTEXT_COUNT
} CallContext;

extern const char *const context_names[CONTEXT_COUNT];

typedef struct {
	OptLevel level;
	int64_t threshold; /* in place of the level's; or UNKNOWN */
} Policy;

CallContext site_context(const Survey *survey, const Site *site);

/* Why cost has no say at SITE, with *VERDICT set; null if it has. */
const char *forced_verdict(const Survey *survey, const Site *site, OptLevel level,
                           bool callee_calls_itself, RemarkVerdict *verdict);

/* A cold site gets no bonus for straight code, nor for being the last. */
bool allows_bonuses(const Survey *survey, const Site *site);

int64_t site_threshold(const Survey *survey, const Site *site, Policy policy, bool is_straight);

#endif
