/*
 * Tells change from noise in many times that were measured together, once in each run. Most of them
 * are taken to be unchanged: what they share is the speed of a run, and their scatter is the noise.
 */
#ifndef DIFF_NOISE_H
#define DIFF_NOISE_H

#include "analyse/diff/match.h"

/* With fewer items, one that changed cannot be told from the rest. */
enum { MIN_CROWD = 3 };

/* Times are in nanoseconds. */
typedef struct {
	Runs runs;
	size_t count;
	double *times;   /* by item, then run; NaN where it was not measured */
	bool *is_unlike; /* by item: known to differ, so it tells nothing of speed or noise */
} Samples;

/* A time t is never taken to repeat better than within share * (t + grain). */
typedef struct {
	double share, grain;
} Precision;

typedef struct {
	double times[SIDES]; /* as measured; 0 for a side without any */
	double change;       /* at the speed of the faster side, which was the less disturbed */
	double noise;        /* the largest change that chance would explain */
} Estimate;

typedef struct {
	Estimate *items;
	double slowdown; /* of the new side as a whole, which the changes leave out */
} Estimates;

Samples samples_new(Runs runs, size_t count);
void samples_add(Samples *samples, Id item, Id run, Nanos time);
void samples_free(Samples *samples);

/* SLOWDOWN is that of the new side if it is known, or else 0. The caller frees the items. */
Estimates samples_compare(const Samples *samples, Precision precision, double slowdown);

/* Adds PART to SUM, taking their noises for independent. */
void estimate_add(Estimate *sum, const Estimate *part);

#endif
