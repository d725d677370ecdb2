/* The folder that cratetime fix hands over, as cratetime-fix(1) describes it. */
#ifndef TRIAL_FIXES_H
#define TRIAL_FIXES_H

#include "record/lab.h"
#include "trial/candidates.h"

/* Replaces the folder PLACE as a whole. TOGETHER has no runs until the last comparison is made. */
void publish_fixes(const Lab *lab, const char *place, Candidates all, const Measurement *together);

#endif
