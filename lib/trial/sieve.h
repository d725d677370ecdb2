/* Finding the pieces of a trial that a judge refuses, in few runs of cargo. */
#ifndef TRIAL_SIEVE_H
#define TRIAL_SIEVE_H

#include "trial/judges.h"

/* Drops pieces until JUDGE passes the others together. Returns whether any are left. */
bool sieve(Prover *prover, Candidates trial, Judge *judge);

#endif
