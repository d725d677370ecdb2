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
	Id *places;         /* by unit: in that order */
	uint64_t *upstream; /* by unit, a bit for each place */
	size_t words;
} Workspace;

Workspace workspace_open(const char *folder);

/* One of its tables, or null. It must have a unit column, and the NEEDED ones. */
TableReader *workspace_table(const Workspace *workspace, const char *name, const char *needed);

/* The next unit in the order, after AFTER or NO_ID, that all the UNITS depend on; or NO_ID. */
Id next_common_upstream(const Workspace *workspace, IdList units, Id after);

/* Whether UNIT depends on OTHER, directly or not. */
static inline bool
is_downstream(const Workspace *workspace, Id unit, Id other)
{
	Id place = workspace->places[other];
	return workspace->upstream[unit * workspace->words + place / 64] >> place % 64 & 1;
}

#endif
