/* The stages of one compilation, from a profile that need only hold generic activities. */
#ifndef PROFILE_STAGES_H
#define PROFILE_STAGES_H

#include "read/profile/profile.h"

typedef VEC(Nanos) Durations;

/* What the profiler added: by its events in three stages, and by its last step. */
typedef struct {
	Nanos frontend, lowering, closing;
	Nanos llvm;       /* summed over threads */
	Nanos llvm_delay; /* the same by the clock */
} Overhead;

/* The moments are as they were, and the durations as they would be without the profiler. */
typedef struct {
	Nanos started_at;    /* Unix time at which the profile began, after rustc's start-up */
	Nanos codegen_start; /* since then, to the first CGU; UNKNOWN if there is none */
	Nanos codegen_end;   /* likewise, to the end of the last work on one */
	Nanos metadata;      /* writing the rmeta, without the queries that it triggers */
	Nanos backend;       /* work, summed over threads */
	Nanos link;
	Overhead overhead;
	/* For each CGU: on the main thread in the order lowered, then in LLVM in the same order. */
	Durations lowering, llvm;
	Durations lto; /* the second round, in the order started */
} Stages;

Stages read_stages(Profile *profile);

#endif
