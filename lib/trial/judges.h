/* What a patch must pass, each as cargo judges it. */
#ifndef TRIAL_JUDGES_H
#define TRIAL_JUDGES_H

#include "trial/prover.h"

/* Returns null if PATCH, which is of TRIAL and in place, passes; else why it does not. */
typedef const char *Judge(Prover *prover, Candidates trial, Patch patch);

/* Those that TRIAL must pass, the cheapest first, and then a null. One of them times the build. */
Judge *const *judges_for(const Prover *prover, Candidates trial);

#endif
