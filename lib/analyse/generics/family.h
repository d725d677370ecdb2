/*
 * A generic seldom costs much itself. What costs is the collections, iterators and drop glue that
 * its instances bring with them: its family. Only a generic that the recorded code has or calls
 * leads one.
 */
#ifndef GENERICS_FAMILY_H
#define GENERICS_FAMILY_H

#include "analyse/generics/catalog.h"
#include "predict/schedule/trim.h"

typedef struct {
	Id leader;    /* a definition */
	size_t count; /* of its own instances, as far as the recorded code asks for them */
	Ids instances;
	Nanos backend;
	/* The definitions with most of that: the own function that calls it, and what it calls in turn.
	 */
	Id through, calls;
} Family;

typedef VEC(Family) FamilyList;

/* The dearest first. An instance may be in two: that of an own generic, and that of what it calls.
 */
FamilyList find_families(const Catalog *catalog);

/* Adds to TRIMS of the backend what else fewer instances save: collecting, archiving and linking.
 */
void add_side_effects(Catalog *catalog, TrimList trims);

/* A definition as a person would say it; empty for NO_ID. It lives until the program ends. */
const char *spoken_name(const Catalog *catalog, Id definition);

#endif
