/*
 * A finished work folder as a build. The graph is the one that the commands show: a unit needs
 * those whose outputs it names with --extern, and the build script whose OUT_DIR it is given.
 * Cargo's unit graph adds the rest.
 */
#ifndef RECORD_WORK_H
#define RECORD_WORK_H

#include "record/capture.h"
#include "record/times.h"

/* A dependency, and what its user's code calls it. */
typedef struct {
	Str name;
	Id unit;
} Extern;

typedef VEC(Extern) Externs;

typedef struct {
	CargoBuild build;
	VEC(Capture) captures; /* by unit */
	VEC(Moments) moments;  /* likewise */
	VEC(Externs) externs;  /* likewise */
	const char *tree;      /* of the private copy, as copy_tree_of gives it */
	Str workspace;         /* its root folder */
} WorkFolder;

/* The units are not named yet. A build that did not finish is refused. */
WorkFolder work_read(const char *folder);

/* Of any build, only the units that it finished, without their dependencies. */
WorkFolder work_read_finished(const char *folder);

/* UNIT itself, or if that is the run of a build script, the unit that compiled the script. */
Id work_compilation_of(const WorkFolder *work, Id unit);

/* A variable that cargo gave a unit; empty if it gave none. */
Str work_variable(const WorkFolder *work, Id unit, const char *name);

#endif
