#ifndef DIFF_INPUTS_H
#define DIFF_INPUTS_H

/* Which units were built from the same inputs on both sides. Only they show a machine's speed. */

#include "analyse/diff/match.h"
#include "load/recording.h"

/* Appends what differs in COLUMN, as "COLUMN 1 to 2", and returns whether anything does. */
bool note_change(Buf *note, const Thing *thing, const char *column);

/* What differs in a unit's version, features and settings; empty if nothing does. */
Str settings_note(const Thing *unit);

/*
 * By unit, whether those, its sources or any of its dependencies may differ. RECORDINGS are by run,
 * and SIGHTINGS are the rows of their units, in order.
 */
bool *find_unlike_units(const Recording *recordings, Sightings sightings, Things units);

#endif
