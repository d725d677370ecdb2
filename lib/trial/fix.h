/* Trying candidates one trial after another, and keeping those that pay. */
#ifndef TRIAL_FIX_H
#define TRIAL_FIX_H

#include "trial/candidates.h"
#include "trial/rig.h"

typedef struct {
	const char *place; /* of the folder to hand over, as an absolute path */
	bool runs_tests;
	Nanos spent;  /* before this began */
	Nanos budget; /* for both; 0 for the usual */
} FixOptions;

/* The folder is written anew after each trial that proves a patch. */
void prove_fixes(Rig *rig, Candidates all, FixOptions options);

#endif
