/*
 * A build: cargo's units, with their times and dependencies. Read one from a table, or start from
 * {0} and add to it. Its fields are there to be changed.
 */
#ifndef SCHEDULE_BUILD_H
#define SCHEDULE_BUILD_H

#include "base/graph/graph.h"
#include "base/number.h"
#include "read/cargo/kind.h"

/* All the times of a table may add up to a year, which leaves sums and products ample room. */
#define MAX_BUILD_TIME ((Nanos)365 * 24 * 3600 * NANOS_PER_SECOND)

/* What a unit waits for in a dependency. */
typedef enum {
	WAIT_RMETA,
	WAIT_FINISH,
	WAIT_UPSTREAM, /* its finish, and that of all that it depends on in turn */
	WAIT_COUNT
} Wait;

/* The work on a unit's codegen units (CGUs), which threads can share. {0} is none. */
typedef struct {
	size_t count, lto_count;
	const Nanos *lowering; /* the main thread's time for each, in order */
	const Nanos *llvm;     /* a worker's time for each, once it is lowered */
	const Nanos *lto;      /* a second round, largest first */
	Nanos handoff;         /* lost in passing each of these tasks to its thread */
	Nanos span;            /* how much of the unit's cost all this took, on the threads it had */
} Codegen;

/*
 * A unit runs its frontend, then its codegen, then serially for what is left of its cost. If the
 * cost leaves less than the codegen's span, the CGUs shrink to fit. So any cost is a valid one.
 */
typedef struct {
	UnitKind kind;
	Nanos cost;
	Nanos frontend;          /* UNKNOWN, or more than the cost, counts as the cost */
	Nanos observed_start;    /* may be UNKNOWN */
	Nanos metadata, backend; /* as recorded, or UNKNOWN; the simulator does not read them */
	Codegen codegen;
	IdList deps;
} Unit;

/* A unit's id is that of its name, and its row if it came from a table. */
typedef struct {
	Interner names;
	VEC(Unit) units;
	bool blockers_only; /* each unit's deps hold only the one that it waited for last */
	Arena arena;        /* for CGU times */
} Build;

/* A unit without times or dependencies; NO_ID if NAME is taken. Earlier units may move. */
Id build_add(Build *build, Str name, UnitKind kind);
/* These two return whether anything changed. */
bool build_link(Build *build, Id unit, Id dep);
bool build_unlink(Build *build, Id unit, Id dep);

/* The copy has the same ids, and shares only CGU times with BUILD, which must outlive it. */
Build build_copy(const Build *build);
void build_free(Build *build);

/* Edges from each unit to its dependencies. */
Graph build_graph(const Build *build);
/* Every unit, dependencies first; the caller frees the array. A cycle is fatal. */
Id *build_order(const Build *build, const Graph *graph);

/* By unit, how many it depends on, directly or not; the caller frees the array. */
uint32_t *build_count_upstream(const Build *build);

/* Multiplies all of a unit's times. */
void unit_scale(Build *build, Id unit, double factor);

/* Empty for NO_ID. */
static inline Str
build_name(const Build *build, Id unit)
{
	return unit == NO_ID ? STR("") : intern_key(&build->names, unit);
}

static inline Nanos
unit_frontend(const Unit *unit)
{
	return unit->frontend == UNKNOWN ? unit->cost : MIN(unit->frontend, unit->cost);
}

/* How many tasks the threads get. */
static inline size_t
codegen_tasks(const Codegen *codegen)
{
	return codegen->count ? 2 * codegen->count + codegen->lto_count : 0;
}

static inline Wait
wait_between(UnitKind unit, UnitKind dep)
{
	if (needs_upstream(unit))
		return WAIT_UPSTREAM;
	return unit == UNIT_LIB && dep == UNIT_LIB ? WAIT_RMETA : WAIT_FINISH;
}

#endif
