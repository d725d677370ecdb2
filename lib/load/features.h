#ifndef LOAD_FEATURES_H
#define LOAD_FEATURES_H

/*
 * Why each unit is built and each feature is on, from a recording's features.tsv, and so what else
 * would go if a dependency did. Cargo settled what is on; this only finds what would lose its
 * reason.
 */

#include "load/recording.h"

typedef struct {
	Id unit;
	Str name;
} Feature;

typedef VEC(Feature) Features;

/* What a change takes away. */
typedef struct {
	IdList dropped;   /* units that are no longer built */
	Features unasked; /* of the others: the program changes unless someone else asks for these */
} Fallout;

/* If the dependencies in CUTS went and those in LINKS came, and all that stays kept its features.
 */
Fallout fallout_of(Recording *recording, EdgeList cuts, EdgeList links);

#endif
