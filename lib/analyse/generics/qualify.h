/*
 * One spelling of a mono item for all the crates of a workspace. rustc leaves out the crate before
 * a crate's own names, writes others' by the path that is visible from there, and says core or std
 * as the crate does.
 */
#ifndef GENERICS_QUALIFY_H
#define GENERICS_QUALIFY_H

#include "load/codebase.h"

typedef struct {
	const Codebase *codebase;
	/* The rest is private. */
	Interner libraries;  /* crate names */
	Graph namesakes;     /* the libraries of each */
	Interner modules;    /* their paths, within each unit */
	bool *is_indexed;    /* by unit: in the next two */
	Interner last_names; /* the names of items, within each unit */
	IdList last_symbols; /* NO_ID where two items have the name */
	Buf path;
} Qualifier;

/* Who spells a name, and the crates in it as the column `crates` of mono.tsv has them, if it does.
 */
typedef struct {
	Id unit;
	Str crates;
} Spelling;

Qualifier qualifier_open(const Codebase *codebase);

/*
 * Appends TEXT in the common spelling, and adds the units that it names to MENTIONED. A crate that
 * was built in several versions is written as syn@1.0.109.
 */
void qualify(Qualifier *qualifier, Spelling spelling, Str text, Buf *out, IdList *mentioned);

#endif
