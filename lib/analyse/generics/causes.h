/* The workspace's own symbols that are to blame for a generic's instances. */
#ifndef GENERICS_CAUSES_H
#define GENERICS_CAUSES_H

#include "analyse/generics/catalog.h"

typedef struct {
	Id unit;
	Str symbol; /* the crate, where no symbol can be told */
	size_t instances;
	Nanos backend;
} Cause;

typedef VEC(Cause) CauseList;

/*
 * An instance is charged to the type or closure that it is made for, else in equal parts to the
 * symbols that refer to the generic. The dearest comes first, and the caller frees the list.
 */
CauseList find_causes(Catalog *catalog, Id definition);

#endif
