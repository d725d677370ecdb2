/*
 * Finds the same thing in the runs of two builds. Each sighting has keys, from the strictest to the
 * loosest. The sightings that share a key are one thing once both sides are among them, so those
 * that no key tells apart are pooled, and their order never matters.
 */
#ifndef DIFF_MATCH_H
#define DIFF_MATCH_H

#include "base/intern.h"
#include "base/table/row.h"

typedef enum { OLD, NEW, SIDES } Side;

/* The old side's runs come first. */
typedef struct {
	size_t old_count, count;
} Runs;

typedef struct {
	const Row *row;
	Id run;
	Str detail; /* the caller's, for its keys */
	Id thing;   /* set by match_sightings */
} Sighting;

typedef VEC(Sighting) Sightings;

/* Appends the key of that strictness, or nothing if the sighting has none. Pass 0 always has. */
typedef void KeyMaker(Buf *key, const Sighting *sighting, int pass);

typedef struct {
	const Row *rows[SIDES]; /* one from each side; null where it is absent */
} Thing;

typedef VEC(Thing) Things;

Things match_sightings(Sightings sightings, Runs runs, KeyMaker *make_key, int passes);

/* Keys for rows of units.tsv: a new version is the same unit. */
enum { UNIT_PASSES = 4 };
KeyMaker unit_key;

/*
 * Keys for one unit's rows of symbols.tsv, whose detail is an impl's members. Numbers are ignored.
 */
enum { SYMBOL_PASSES = 5 };
KeyMaker symbol_key;

/* The one key of a row of mmprof-dump -g: all its fields but the sums. */
KeyMaker group_key;

static inline Side
side_of(Runs runs, size_t run)
{
	return run < runs.old_count ? OLD : NEW;
}

static inline bool
is_on_both_sides(const Thing *thing)
{
	return thing->rows[OLD] && thing->rows[NEW];
}

static inline const Row *
latest_row(const Thing *thing)
{
	return thing->rows[thing->rows[NEW] ? NEW : OLD];
}

#endif
