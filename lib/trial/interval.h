/* What a few pairs of builds say of a change, and how far that can be trusted. */
#ifndef TRIAL_INTERVAL_H
#define TRIAL_INTERVAL_H

#include "base/table/writer.h"

/* Start with the first set and the rest zero. */
typedef struct {
	bool is_strict; /* the interval holds 98% of the outcomes, and not 90% */
	size_t runs;
	Nanos before, after; /* means */
	Nanos saves, low, high;
	/* The rest is private. */
	double squares;
} Measurement;

/*
 * Adds a pair of builds. Two or three pairs say little of their own noise, so the interval also
 * leans on USUAL, by how much the saving of such a pair is known to vary.
 */
void measurement_add(Measurement *measurement, Nanos before, Nanos after, double usual);

/* The standard deviation of a pair, as a share of the time that is measured twice. */
#define PAIR_NOISE 0.06

#define MEASUREMENT_COLUMNS \
	"change,workload,before_ms,after_ms,saves_ms,low_ms,high_ms,runs,basis,verdict"

/* A row of those. BASIS is measured for whole builds, and simulated if only units were timed. */
void put_measurement(TableWriter *out, Str change, const Measurement *measurement,
                     const char *basis);

#endif
