/* What each unit of a named build came from, as tables. */
#ifndef RECORD_INPUTS_H
#define RECORD_INPUTS_H

#include "record/work.h"

/*
 * `unit file hash`: the files, relative to the workspace, whose change makes cargo redo a unit of a
 * member or of a path dependency. Those that the build made, or that lie outside the workspace and
 * the package, are left out.
 */
void inputs_put_sources(const WorkFolder *work, TableWriter *out);

/* `unit capture`: the folder of each run of rustc, relative to the work folder. */
void inputs_put_captures(const WorkFolder *work, TableWriter *out);

#endif
