/* What the queries in a profile show of each definition of the crate. */
#ifndef PROFILE_EVIDENCE_H
#define PROFILE_EVIDENCE_H

#include "read/profile/keys.h"

typedef struct {
	uint32_t roles; /* of the queries that ran on it */
	bool has_variants;
	/* The rest is for impls. */
	Id trait;       /* a path, or NO_ID */
	StrList types;  /* the self type, then the trait's arguments; none if they are not known */
	bool is_proved; /* the types come from a proof of the whole header */
	IdList members; /* paths */
} KnownItem;

typedef struct {
	Keys *keys;
	VEC(KnownItem) definitions; /* by path */
	Arena arena;
} Evidence;

Evidence evidence_gather(Keys *keys);
void evidence_free(Evidence *evidence);

#endif
