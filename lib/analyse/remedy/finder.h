#ifndef REMEDY_FINDER_H
#define REMEDY_FINDER_H

/*
 * Finding remedies for a slow build. A finder says what a realistic fix would change, and why, as
 * rows of the table that remedy-price(1) describes. It reads the recording and changes nothing.
 */

#include "analyse/remedy/edit.h"
#include "base/table/filter.h"
#include "load/recording.h"
#include "predict/schedule/trim.h"
#include "predict/schedule/units.h"

typedef struct {
	Recording *recording;
	const char *shown_folder; /* how commands name the recording */
	Nanos wall;               /* simulated, with no change */
	Nanos least;              /* the noise of such a build */
	/* The rest is private. */
	Filter out;
	Row blank;
	TimeColumns times;
} Finder;

/* What a finder fills in. {kind, unit} changes nothing yet. */
typedef struct {
	const char *kind;
	Id unit; /* where to make the change; NO_ID for the build as a whole */
	Buf advice, evidence, command;
	Nanos least;        /* if a smaller saving is not worth the trouble; else 0 */
	Nanos saves;        /* if the finder has simulated that itself; else 0 */
	const Build *build; /* that its ids are of, if it adds units; else null */
	TrimList trims;
	EdgeList cuts, links; /* from a unit to a dependency */
	IdList dropped;       /* units that are no longer built */
	uint32_t jobs;        /* if these are to change; else 0 */
	bool is_footnote;     /* it is no change to the workspace, or helps another build than this */
	Recipe recipe;
} Remedy;

/* Starts the table on stdout. */
Finder *finder_open(Recording *recording, const char *shown_folder);
void finder_close(Finder *finder);

void put_remedy(Finder *finder, const Remedy *remedy);

/* One more row of REMEDY: unit ID of its build is new, or replaces its namesake. Its code was
 * ORIGIN's. */
void put_new_unit(Finder *finder, const Remedy *remedy, Id id, Id origin);

/* Whether removing so much WORK could save more than noise. */
static inline bool
could_matter(const Finder *finder, Nanos work)
{
	return work >= finder->least;
}

/* The time that UNIT spends on generating code, as far as the recording tells. */
Nanos generating_time(const Unit *unit);

/* Adds a trim of so many PERCENT of UNIT's backend to REMEDY, and returns that time. */
Nanos trim_backend(const Finder *finder, Remedy *remedy, Id unit, int percent);

/* By unit, whether the program holds it, and not only macros and build scripts. Free the array. */
bool *find_program_units(const Recording *recording);

/* Whether any one unit has so much. If none has, its symbols need not be read. */
bool has_dear_unit(const Finder *finder);

/* These append a space and a word to a command: TEXT after PREFIX, and the path of a table. */
void add_argument(Buf *command, const char *prefix, Str text);
void add_table_path(Buf *command, const Finder *finder, const char *name);

/* Each is in the file of this folder that has its kind's name. */
void find_splits(Finder *finder);
void find_needless_edges(Finder *finder);
void find_slow_items(Finder *finder);
void find_slow_macros(Finder *finder);
void find_costly_generics(Finder *finder);
void find_forced_inlining(Finder *finder);

void find_profile_settings(Finder *finder);
void find_needless_features(Finder *finder);
void find_duplicates(Finder *finder);
void find_many_tests(Finder *finder);

/* These add to the kinds profile and duplicate, from nightly.c and selections.c. */
void find_nightly_settings(Finder *finder);
void find_differing_selections(Finder *finder);

/* These are in common_causes.c, and their kind is item. */
void find_common_proofs(Finder *finder);
void find_copied_constants(Finder *finder);
void find_deep_types(Finder *finder);

/* These are in machine.c. */
void find_slow_scripts(Finder *finder);
void find_slow_linker(Finder *finder);
void find_more_cores(Finder *finder);

#endif
