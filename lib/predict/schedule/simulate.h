/*
 * Cargo's scheduler, with rustc's threads competing for its tokens; cratetime-model(7) has the
 * rules. A run takes time linear in units, edges and CGUs, bar a heap's logarithm.
 */
#ifndef SCHEDULE_SIMULATE_H
#define SCHEDULE_SIMULATE_H

#include "predict/schedule/schedule.h"

enum { UNLIMITED = 0, MAX_JOBS = 1000000 };

/* {0} is cargo as it is, on unlimited cores. */
typedef struct {
	uint32_t jobs;
	uint32_t cores;            /* threads beyond these share them; UNLIMITED is one for each job */
	uint32_t frontend_threads; /* as with rustc's -Zthreads */
	bool unpipelined;
	bool whole_units; /* each takes its cost, whatever threads it could get */
	uint64_t seed;    /* shuffles cargo's ties; with 0 they go by observed start, then by name */
	const int64_t *priorities; /* by unit, highest first, in place of cargo's */
} Setup;

/* For a Setup that serves many simulators of one graph, as they take long to count. */
int64_t *cargo_priorities(const Build *build);

typedef struct Simulator Simulator;

/*
 * Takes BUILD's units, kinds and edges as they are now; a cycle is fatal. Times and CGUs are read
 * anew in each run, so change them freely between runs. Other changes need a new simulator.
 */
Simulator *simulator_new(const Build *build);
void simulator_free(Simulator *simulator);

/* The result is the simulator's, and valid until its next run. */
Schedule *simulate(Simulator *simulator, const Setup *setup);

/* One unit with other times, and the wall time that results. */
typedef struct {
	Id unit;
	Unit replacement;
	Nanos wall;
} Trial;

/*
 * Runs each trial alone, faster than one by one: they share what comes before their unit starts.
 * No replacement has more CGUs than its unit. BUILD ends as it began.
 */
void simulate_trials(Build *build, const Setup *setup, Trial *trials, size_t count);

/* The wall time of one run, without keeping a simulator. */
Nanos simulate_once(const Build *build, const Setup *setup);

/* How long CODEGEN takes when it has THREADS, or UNLIMITED ones, to itself. */
Nanos codegen_span(const Codegen *codegen, uint32_t threads);

#endif
