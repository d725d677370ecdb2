/* A recording's build, what its units are, and the way to its other tables. */
#ifndef ANALYSE_WORKSPACE_H
#define ANALYSE_WORKSPACE_H

#include "base/table/folder.h"
#include "base/table/reader.h"
#include "predict/schedule/build.h"
#include "predict/schedule/units.h"

typedef struct {
	Str package, crate, source;
	bool is_member, is_optimised;
	Nanos link;
} UnitFacts;

typedef struct {
	const char *folder;
	Str command;
	uint32_t jobs;  /* of the recorded build, until the caller sets another */
	uint32_t cores; /* of the machine that ran it; 0 if unknown */
	Table table;
	Build build;
	UnitFacts *facts; /* by unit */
	Id *order;        /* every unit, dependencies first */
	/* The rest is private. */
	uint64_t *upstream;
	size_t words;
} Workspace;

Workspace workspace_open(const char *folder);

/* One of its tables, or null. It must have a unit column, and the NEEDED ones. */
TableReader *workspace_table(const Workspace *workspace, const char *name, const char *needed);

/* Whether UNIT depends on OTHER, directly or not. */
static inline bool
is_downstream(const Workspace *workspace, Id unit, Id other)
{
	return workspace->upstream[unit * workspace->words + other / 64] >> other % 64 & 1;
}

#endif
