/* Compares tables of mmprof-dump -g, one for each run. */
#ifndef DIFF_GROUPS_H
#define DIFF_GROUPS_H

#include "analyse/diff/change.h"
#include "base/file.h"

/* SLOWDOWN is as for samples_compare. */
Comparison compare_groups(Paths tables, Runs runs, double slowdown);

#endif
