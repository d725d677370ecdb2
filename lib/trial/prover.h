/* The state of cratetime fix, and turning candidates into patches on top of those that are proved.
 */
#ifndef TRIAL_PROVER_H
#define TRIAL_PROVER_H

#include "trial/candidates.h"
#include "trial/rig.h"

/* What the workspace gave for a check, before any patch. It is asked for only when needed. */
typedef struct {
	bool is_known;
	Str failures; /* a line each */
} Baseline;

typedef enum { CHECK_DEFAULT, CHECK_ALL_FEATURES, CHECK_TESTS, CHECK_COUNT } CheckKind;

typedef struct {
	Rig *rig;
	Variant *proved; /* with all the patches so far */
	uint64_t flags;  /* stands for what those add to cargo's configuration */
	bool has_lock;   /* as in a draft */
	bool runs_tests;
	Nanos wall;      /* of the original */
	Nanos deadline;  /* on clock_now */
	bool is_bounded; /* the user set that */
	Baseline baselines[CHECK_COUNT];
	Str messages; /* of the compiler, when it last refused a patch */
	size_t drafts;
} Prover;

typedef struct {
	const char *objection; /* null if the rest is set */
	ChangeStack stack;     /* it is in place */
	Str diff, notes;
} Patch;

/*
 * One patch on top of the proved ones, of the first COUNT pieces that stand among CANDIDATES. A
 * piece whose edit cannot be made is dropped.
 */
Patch prover_patch(Prover *prover, Candidates candidates, size_t count);

/* What the user's command builds with PATCH, which is of CANDIDATES. Null if cargo refuses. */
Variant *prover_plan(const Prover *prover, Candidates candidates, Patch patch);

/* Whether so much WORK fits before the deadline, and after it the last comparison of what is
 * proved. */
bool prover_has_time(const Prover *prover, Nanos work);

/* Drops what stands of TRIAL if it could save too little, or time is short. Returns whether it did.
 */
bool prover_gives_up(const Prover *prover, Candidates trial);

/* How the candidates of one trial are compared. */
Method prover_method(Candidates trial);

#define CONFIG_EDITS (KIND_BIT(EDIT_CONFIG) | KIND_BIT(EDIT_FLAG))
#define PROFILE_EDITS (KIND_BIT(EDIT_SET) | KIND_BIT(EDIT_UNSET) | KIND_BIT(EDIT_RESTORE))

#endif
