#ifndef LOAD_SOURCES_H
#define LOAD_SOURCES_H

/*
 * A recording's sources.tsv, and where those files are now. A recording holds no absolute path, so
 * its workspace is known by its files: it is the folder, around the recording or around the current
 * one, that has most of them.
 */

#include "load/recording.h"

typedef struct {
	Id unit;
	Str file; /* from the workspace; a folder stands for all that is under it */
	Str hash; /* empty for a folder, and in an older recording */
} Source;

typedef VEC(Source) Sources;

Sources sources_read(TableReader *table, const Build *build);

/* An absolute path, or null if no such folder has half of the files. */
const char *find_workspace(const char *recording_folder, Sources sources);

/* What SOURCES would call FILE, which a user named. A file that does not exist is fatal. */
const char *source_name(const char *workspace, Sources sources, const char *file);

/* The first of UNIT's sources that is not in WORKSPACE as it was recorded; or empty. */
Str first_changed_source(const char *workspace, Sources sources, Id unit);

#endif
