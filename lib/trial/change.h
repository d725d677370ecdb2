/* Measuring a change of the user's: a patch, a revision or a setting. */
#ifndef TRIAL_CHANGE_H
#define TRIAL_CHANGE_H

#include "trial/rig.h"

typedef struct {
	const char *name; /* as it was typed */
	ChangeStack stack;
} UserChange;

/*
 * NAME is a file, or else a revision of the current folder's repository, or else KEY=VALUE. Any
 * other is fatal. A patch is copied into FOLDER.
 */
UserChange read_change(const char *name, const char *folder, size_t number);

/* Writes a row of MEASUREMENT_COLUMNS. If the change cannot be built, says why and returns false.
 */
bool try_change(Rig *rig, UserChange change, size_t most_runs, TableWriter *out);

#endif
