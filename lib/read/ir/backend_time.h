/* Each unit's backend time, from any table with backend_ms: a recording's cgus.tsv, or mono.tsv. */
#ifndef IR_BACKEND_TIME_H
#define IR_BACKEND_TIME_H

#include "base/intern.h"
#include "base/number.h"

typedef struct {
	const char *file;
	Interner units; /* the empty name alone, if the table has no unit column */
	VEC(Nanos) sums;
} BackendTimes;

BackendTimes backend_times_load(const char *path);

bool has_units(const BackendTimes *times);

/* The empty UNIT asks for the table's only one. Fatal if there is no such unit. */
Nanos backend_time(const BackendTimes *times, Str unit);

/* The share of TIME that PART of WHOLE stands for; UNKNOWN if TIME is. */
Nanos time_share(Nanos time, int64_t part, int64_t whole);

#endif
