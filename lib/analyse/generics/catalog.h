/* Every function that a recording's units compiled, and the definition that each comes from. */
#ifndef GENERICS_CATALOG_H
#define GENERICS_CATALOG_H

#include "analyse/generics/qualify.h"

/* One item in one unit, in however many CGUs. */
typedef struct {
	Str item; /* as its unit spells it */
	Nanos backend, measured;
	Id unit, definition;
	Id symbol, cause; /* in the codebase; NO_ID for none, or the crate itself */
	Id crates;        /* the list of those that it names, in the catalog's crate_lists */
	enum { LINKAGE_UNKNOWN, LINKAGE_PRIVATE, LINKAGE_EXPORTED } linkage;
} Instance;

typedef struct {
	Str name;        /* in the common spelling */
	Id home;         /* the recorded unit that defines it, or NO_ID */
	bool is_generic; /* some instance has types or constants for arguments */
	size_t count;    /* of instances, not counting the closures in them */
	size_t unit_count;
	Nanos backend, measured;
} Definition;

typedef struct Catalog {
	Recording *recording;
	Qualifier qualifier;
	VEC(Instance) instances;
	VEC(Definition) definitions;
	Graph instances_of; /* by definition */
	Graph of_unit;
	Interner crate_lists;
} Catalog;

/* Empty if the recording has no mono.tsv. */
Catalog *catalog_of(Recording *recording);

/* Appends its item in the common spelling, as qualify does. */
void add_common_name(Catalog *catalog, const Instance *instance, Buf *out, IdList *mentioned);

bool item_is_closure(Str item);

#endif
