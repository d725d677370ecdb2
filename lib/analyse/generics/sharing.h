/* Instances that several units compile, and what one copy upstream of them all would save. */
#ifndef GENERICS_SHARING_H
#define GENERICS_SHARING_H

#include "analyse/generics/catalog.h"
#include "predict/schedule/trim.h"

typedef struct {
	size_t copies;  /* beyond the first of each instance */
	Nanos repeated; /* what those copies cost */
	Nanos spare;    /* the part of that which sharing would end */
	Id holder;      /* the library that could hold most of it; NO_ID if it takes a new one */
	TrimList trims; /* the work that each unit would lose, or as a holder gain */
} Sharing;

/* The caller frees the trims. */
Sharing find_sharing(Catalog *catalog, Id definition);

#endif
