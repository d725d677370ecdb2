/* A capture's times.tsv: the times of one command, as they would be without the profiler. */
#ifndef RECORD_TIMES_H
#define RECORD_TIMES_H

#include "read/cargo/units.h"

/* Moments on clock_now, around one child process. */
typedef struct {
	Nanos start, finish;
	Nanos unix_start; /* the start on clock_unix, which profiles use */
	Nanos rmeta;      /* UNKNOWN unless rustc announced one */
	Nanos cpu;        /* used by the child and its own children */
} Stopwatch;

Stopwatch stopwatch_start(void);
/* Call it after waiting for the child. */
void stopwatch_stop(Stopwatch *watch);

/* Saves the times, with the stages of the self-profile in CAPTURE, if there is one. */
void times_save(const char *capture, const Stopwatch *watch);

/* Fills in the times of UNIT, and returns the moment of its finish. */
Nanos times_load(const char *capture, CargoUnit *unit);

#endif
