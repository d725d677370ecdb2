/* The times of the units that a build in the private copy has just compiled. */
#ifndef TRIAL_TIMING_H
#define TRIAL_TIMING_H

#include "trial/variant.h"

/* By unit of VARIANT, which that build was of; null for those that cargo did not compile. */
const Unit **read_timings(const Lab *lab, const Variant *variant);

#endif
