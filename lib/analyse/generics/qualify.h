/*
 * One spelling of a mono item for all the crates of a workspace. rustc leaves out the crate before
 * a crate's own names, writes others' by the path that is visible from there, and says core or std
 * as the crate does.
 */
#ifndef GENERICS_QUALIFY_H
#define GENERICS_QUALIFY_H

#include "analyse/workspace.h"
#include "join/names.h"

typedef struct {
	const Workspace *workspace;
	Names names;
	/* The rest is private. */
	Interner libraries; /* crate names */
	IdList library_units;
	Interner last_names; /* the names of items, within each unit */
	IdList last_paths;   /* NO_ID where two items have the name */
	Buf path;
} Qualifier;

Qualifier qualifier_open(const Workspace *workspace);

/* Null if UNIT's symbols were not recorded. */
CrateNames *qualifier_names(Qualifier *qualifier, Id unit);

/* Appends TEXT, as UNIT spells it, in the common spelling. Adds the units it names to MENTIONED. */
void qualify(Qualifier *qualifier, Id unit, Str text, Buf *out, IdList *mentioned);

#endif
