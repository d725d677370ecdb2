/* What each proposal would save, by simulating the whole build with and without it. */
#ifndef ADVICE_PRICE_H
#define ADVICE_PRICE_H

#include "present/advice/advice.h"

/*
 * Leaves in ADVISOR's list the TOP proposals that save more than noise, largest first, each with
 * its saving, the range of that, and the saving of it and all before it together.
 */
void price_advice(Advisor *advisor, size_t top);

#endif
