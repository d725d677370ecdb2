/* When each unit of a build runs, simulated or observed, and what follows from that. */
#ifndef SCHEDULE_SCHEDULE_H
#define SCHEDULE_SCHEDULE_H

#include "predict/schedule/build.h"

/* Times count from the start of the build. */
typedef struct {
	Nanos ready; /* when its dependencies let it start */
	Nanos start;
	Nanos rmeta; /* the end of its frontend */
	Nanos finish;
	Nanos slack;   /* set by schedule_find_slack */
	Id blocker;    /* the unit that it waited for last, maybe an indirect dependency, or NO_ID */
	Id token_from; /* the unit whose token it then had to wait for, or NO_ID */
} Slot;

typedef struct {
	Slot *slots; /* by unit */
	Id *order;   /* each unit comes after all that it waited for */
	size_t count;
	Nanos wall;
} Schedule;

typedef struct {
	Nanos total;        /* of the units' times */
	double parallelism; /* units running, on average; not finite if the build takes no time */
	size_t peak;
} Usage;

/* From the units' observed starts, which all must have. Free it with schedule_free. */
Schedule schedule_observed(const Build *build);
void schedule_free(Schedule *schedule);

/*
 * A unit's slack is how much later it could run without moving the end of the build, with tokens
 * handed on as they were. The units without any are the critical path.
 */
void schedule_find_slack(Schedule *schedule, const Build *build, bool unpipelined);

/* Adds the dependencies that critical units started on, as soon as those allowed. Needs slack. */
void schedule_path_edges(const Schedule *schedule, const Build *build, bool unpipelined,
                         EdgeList *edges);

/* By unit, the time from its start to the end of the longest path through it. Needs slack. */
Nanos *schedule_path_lengths(const Schedule *schedule);

Usage schedule_usage(const Schedule *schedule);

#endif
