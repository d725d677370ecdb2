/* Compares two builds: wall time, work, units and symbols. cost-diff(1) gives the method. */
#ifndef DIFF_BUILDS_H
#define DIFF_BUILDS_H

#include "analyse/diff/recordings.h"

/* SLOWDOWN is as for samples_compare. */
Comparison compare_builds(const Recordings *all, double slowdown);

#endif
