/* Which of the members' dependencies brought in the units that only one side has. */
#ifndef DIFF_ORIGINS_H
#define DIFF_ORIGINS_H

#include "analyse/diff/change.h"
#include "analyse/diff/recordings.h"

/* Sets the `via` of such units, and adds a difference for each such dependency, with their sum. */
void group_by_dependency(Comparison *comparison, const Recordings *all);

#endif
