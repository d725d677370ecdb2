#ifndef ANALYSE_WALLS_H
#define ANALYSE_WALLS_H

/* A recorded build's wall time, beside what the simulator and each cost model make of it. */

#include "base/table/writer.h"
#include "load/recording.h"

/*
 * Writes the section `build` of cratetime-validate(1), at the recorded jobs and at OTHER_JOBS
 * unless that is 0. Each of the MODELS is the recording's units, as cost-model -v priced them.
 */
void put_walls(const Recording *recording, uint32_t other_jobs, Paths models, TableWriter *out);

#endif
