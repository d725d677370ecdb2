/*
 * A generic with many instances seldom costs much itself. What costs is the collections, iterators
 * and drop glue that each instance brings with it: its family. No table tells which instance needs
 * which, so a family is the definitions that are instantiated in step with its leader: about as
 * often, and for about the same types and constants.
 */
#ifndef GENERICS_FAMILY_H
#define GENERICS_FAMILY_H

#include "analyse/generics/catalog.h"

typedef struct {
	Id leader;        /* a definition */
	size_t followers; /* how many others */
	IdList instances; /* of them all */
	Nanos backend;
} Family;

typedef VEC(Family) FamilyList;

/* No instance is in two. The recorded crates' own generics are the first to lead. */
FamilyList find_families(const Catalog *catalog);

#endif
