/* Why no split of a unit pays. These findings have only their verdict and reason set. */
#ifndef SPLIT_VERDICT_H
#define SPLIT_VERDICT_H

#include "analyse/split/setting.h"
#include "analyse/split/study.h"

extern const char *const split_verdict_names[VERDICT_COUNT];

/* For a verdict that needs no figures. */
Finding plain_finding(Verdict verdict);

/* For a unit that was searched in vain: the likeliest cause. */
Finding explain_futility(const Forecast *now, const Atoms *atoms, const Setting *setting);

#endif
