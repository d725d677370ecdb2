/* The recordings of both sides, with their units matched and their symbols sorted by unit. */
#ifndef DIFF_RECORDINGS_H
#define DIFF_RECORDINGS_H

#include "analyse/diff/symbols.h"
#include "base/file.h"

typedef struct {
	Runs runs;
	const Row **builds; /* by run: the row of build.tsv */
	Sightings sightings;
	Things units;
	UnitRows *rows;  /* by unit */
	bool *is_unlike; /* by unit: its inputs are not known to be the same in all the runs */
	Arena arena;
} Recordings;

Recordings recordings_read(Paths folders, Runs runs);

#endif
