/*
 * A finished work folder as a build. The graph is the one that the commands show: a unit needs
 * those whose outputs it names with --extern, and the build script whose OUT_DIR it is given.
 */
#ifndef RECORD_WORK_H
#define RECORD_WORK_H

#include "read/cargo/units.h"
#include "record/capture.h"

typedef struct {
	CargoBuild build;
	VEC(Capture) captures; /* by unit */
	Str workspace;         /* its root folder */
} Work;

/* The units are not named yet. A build that did not finish is refused. */
Work work_read(const char *folder);

/* A variable that cargo gave a unit; empty if it gave none. */
Str work_variable(const Work *work, Id unit, const char *name);

#endif
