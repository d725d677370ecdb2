/*
 * Whether to split a workspace's crates, and how. crate-split(1) has the method.
 *
 *	Planner planner = planner_begin(recording_open(folder, jobs));
 *	planner_search(&planner, STR(""));
 */
#ifndef SPLIT_PLANNER_H
#define SPLIT_PLANNER_H

#include "analyse/split/forecast.h"
#include "analyse/split/moves.h"

typedef enum {
	VERDICT_SPLIT,
	VERDICT_PROPOSED,
	VERDICT_IMPOSSIBLE,
	VERDICT_FOREIGN,
	VERDICT_NO_GRAPH,
	VERDICT_ONE_CORE,
	VERDICT_SMALL,
	VERDICT_OFF_PATH,
	VERDICT_BUSY,
	VERDICT_LINKER,
	VERDICT_ITEM,
	VERDICT_CYCLE,
	VERDICT_BACKEND,
	VERDICT_CHAIN,
	VERDICT_COUNT
} SplitVerdict;

typedef struct {
	Id unit;
	SplitVerdict verdict;
	const char *reason;  /* a clause for people */
	Nanos before, after; /* of the whole build, with the splits of the findings before this one */
} Finding;

typedef enum {
	OBSTACLE_CYCLE,
	OBSTACLE_ANCHOR,  /* an impl, and an anchor that it would leave */
	OBSTACLE_HOLDER,  /* an item, and the constant that it is declared in */
	OBSTACLE_PROGRAM, /* a library would need what stays in the program */
	OBSTACLE_COUNT
} Obstacle;

/* A reference that stands in the way. */
typedef struct {
	Edge edge;
	Obstacle obstacle;
	/* The rest is for the references of its step and those before together, or UNKNOWN. */
	int64_t step;
	Nanos frees; /* what leaves the largest cycle */
	Nanos saves; /* beyond what the plan does */
} Blocker;

typedef struct {
	Forecaster forecaster;
	Plan plan;
	Forecast forecast;
	Moves moves;
	VEC(Finding) findings;
	VEC(Blocker) blockers;
	bool wants_blockers; /* they take most of a search's time */
} Planner;

/* With the plan that changes nothing. */
Planner planner_begin(Recording *recording);

/* Goes through the crates of PACKAGE, or if that is empty of the workspace, the dearest first. */
void planner_search(Planner *planner, Str package);

/* Takes over PLAN and its FORECAST, in place of the last. */
void planner_adopt(Planner *planner, Plan plan, Forecast forecast);

/* Whether the unit is one that has symbols and could be split. */
bool is_candidate(const Codebase *codebase, Id unit);

#endif
