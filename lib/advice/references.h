/* What the examined units use of their dependencies, by the references in edges.tsv. */
#ifndef ADVICE_REFERENCES_H
#define ADVICE_REFERENCES_H

#include "advice/advice.h"

/* A symbol's id is that of its unit followed by its path. */
typedef struct {
	const Workspace *workspace;
	Interner keys;
	VEC(Trim) symbols; /* the unit and the times of each */
	Graph needs;
	IdList *foreign; /* by unit: the other units' symbols that it names, each once */
	bool *is_examined;
	Nanos *owned; /* by unit: the time of all its symbols */
} References;

/* No unit is examined if the recording lacks the tables. */
References references_read(const Workspace *workspace);

Str reference_name(const References *references, Id symbol);

/*
 * The work in the symbols of DEP that USED need, directly or not. Adds what they need of other
 * units to BEYOND.
 */
Trim needed_work(const References *references, Id dep, IdList used, IdList *beyond);

#endif
