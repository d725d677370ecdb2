/* What a comparison of two builds finds, and its table. */
#ifndef DIFF_CHANGE_H
#define DIFF_CHANGE_H

#include "analyse/diff/noise.h"
#include "base/table/writer.h"

typedef enum {
	LEVEL_WALL,
	LEVEL_WORK,
	LEVEL_UNIT,
	LEVEL_SYMBOL,
	LEVEL_GROUP,
	LEVEL_DEPENDENCY
} Level;

typedef enum {
	VERDICT_SAME,
	VERDICT_UNSURE, /* beyond the noise, but one stall could be the cause */
	VERDICT_SLOWER,
	VERDICT_FASTER,
	VERDICT_ADDED,
	VERDICT_REMOVED
} Verdict;

typedef struct {
	Level level;
	Verdict verdict;
	Estimate estimate;
	Str unit, symbol, name, note;
	Str via;               /* the dependency that brought in a unit which only one side has */
	bool is_of_parts;      /* the change is only that of the parts which are sure */
	int64_t counts[SIDES]; /* of a group's events, or a dependency's units */
} Difference;

typedef VEC(Difference) Differences;

typedef struct {
	Differences differences;
	double slowdown;   /* of the machine, which the changes leave out */
	const char *doubt; /* why the two sides cannot be compared; null if they can */
	Arena arena;
} Comparison;

/* How much slower a build may get. Either part may be 0. */
typedef struct {
	Nanos time;
	double share;
} Limit;

/* Slower, faster or the same. */
Verdict judge(const Estimate *estimate);
/* The same, unless THING is on one side only. */
Verdict judge_thing(const Estimate *estimate, const Thing *thing);
/* Whether the side on which ESTIMATE is longer was run again, which rules a stall out. */
bool is_repeated(const Estimate *estimate, Runs runs);

/* Adds the row for the sum of all work. Where TOTAL is within its noise, the parts' sum decides. */
void add_total_work(Comparison *comparison, Estimate total, double sure_change);

/* Sets the doubt if SLOWDOWN is too much to put down to the machine. */
void check_slowdown(Comparison *comparison, double slowdown);

/* The wall time or the work, whichever grew by more than LIMIT; null if neither did. */
const Difference *find_excess(const Comparison *comparison, Limit limit);

/* By level, and in each the largest loss first. */
void put_comparison(Comparison *comparison, TableWriter *out);

static inline bool
is_sure(Verdict verdict)
{
	return verdict > VERDICT_UNSURE;
}

#endif
