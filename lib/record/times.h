/* A capture's times.tsv: the times of one command, as they would be without the profiler. */
#ifndef RECORD_TIMES_H
#define RECORD_TIMES_H

#include "read/cargo/units.h"
#include "read/profile/stages.h"

/* Moments on clock_now, around one child process. */
typedef struct {
	Nanos start, finish;
	Nanos unix_start; /* the start on clock_unix, which profiles use */
	Nanos rmeta;      /* UNKNOWN unless rustc announced one */
	Nanos paused;     /* how much of that time this process stood still */
	Nanos cpu;        /* used by the child and its own children */
} Stopwatch;

Stopwatch stopwatch_start(void);
/* Call it after waiting for the child. */
void stopwatch_stop(Stopwatch *watch);

/* What else is known of a command. {0} is nothing. */
typedef struct {
	const Stages *stages;
	const char *linker;
	Str crate_id;       /* as rustc prints it: syn[1f2e] */
	Str unused_externs; /* the names that the code never used, with spaces between */
	const char *reason; /* why the unit has no more detail than this */
	/* If it ran more than once: when it first started and first announced an rmeta. */
	Nanos first_start, first_rmeta;
} RunFacts;

void times_save(const char *capture, const Stopwatch *watch, const RunFacts *facts);

/* When cargo saw a unit start, announce its rmeta (or UNKNOWN) and finish, with all our delays. */
typedef struct {
	Nanos start, rmeta, finish;
	Nanos paused;
} Moments;

/* Fills in the durations of UNIT. */
Moments times_load(const char *capture, CargoUnit *unit);

#endif
