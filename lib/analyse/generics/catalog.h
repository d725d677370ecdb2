/* Every function that a recording's units compiled, and the definition that each comes from. */
#ifndef GENERICS_CATALOG_H
#define GENERICS_CATALOG_H

#include "analyse/generics/qualify.h"

/* One item in one unit, in however many CGUs. */
typedef struct {
	Id unit, definition;
	Id symbol, cause; /* in the catalog's symbols; NO_ID for none, or the crate itself */
	Str item;         /* as its unit spells it */
	Nanos backend, measured;
} Instance;

typedef struct {
	Str name;        /* in the common spelling */
	Id home;         /* the recorded unit that defines it, or NO_ID */
	bool is_generic; /* some instance has types or constants for arguments */
	size_t count;    /* of instances, not counting the closures in them */
	size_t unit_count;
	Nanos backend, measured;
} Definition;

typedef struct {
	const Workspace *workspace;
	Qualifier qualifier;
	VEC(Instance) instances;
	VEC(Definition) definitions;
	Graph instances_of; /* by definition */
	Interner symbols;   /* within each unit */
} Catalog;

/* Empty if the recording has no mono.tsv. */
Catalog catalog_read(const Workspace *workspace);

bool item_is_closure(Str item);

#endif
