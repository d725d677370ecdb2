/* The search for good arrangements of blocks: simulated annealing, with a fixed seed. */
#ifndef SPLIT_ANNEAL_H
#define SPLIT_ANNEAL_H

#include "analyse/split/estimate.h"

typedef VEC(Arrangement) Arrangements;

/* The best found with up to two shares, then with more, as far as each improves on the last. */
Arrangements anneal(const Atoms *atoms, const Blocks *blocks, const Surroundings *around);

#endif
