/* What only cargo's unit graph tells of a captured build. */
#ifndef RECORD_PLANNED_H
#define RECORD_PLANNED_H

#include "record/work.h"

/*
 * Marks the units that cargo was asked for, and adds the edges that no command shows: those to a
 * library that cannot be linked, such as a cdylib, and to an artifact. PATH is the graph's JSON.
 */
void planned_complete(WorkFolder *work, const char *path);

#endif
