/* Taking work out of units, as a fix to their code would. */
#ifndef SCHEDULE_TRIM_H
#define SCHEDULE_TRIM_H

#include "predict/schedule/build.h"

/* A negative time adds work. */
typedef struct {
	Id unit;
	Nanos frontend;
	Nanos backend; /* summed over threads */
	Nanos tail;    /* from what follows codegen: linking, or all of a build script's run */
} Trim;

typedef VEC(Trim) TrimList;

/* UNIT's entry, which is added if there is none. It is valid until the next call. */
Trim *trim_of(TrimList *trims, Id unit);

void add_trims(TrimList *sum, TrimList more);

/* The part of its unit's backend that TRIM takes, and as much of what follows codegen. */
double trim_share(const Build *build, Trim trim);
Nanos trim_share_of_tail(const Build *build, Trim trim);

/* No part of a unit goes below zero. Its CGUs all shrink alike. */
void trim_unit(Build *build, Trim trim);

#endif
