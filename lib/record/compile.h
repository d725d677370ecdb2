/*
 * One unit's rustc in the timed build, under a light profiler. Profiling never fails a build: if
 * rustc fails or crawls, it runs again with less, and at last just as cargo asked.
 */
#ifndef RECORD_COMPILE_H
#define RECORD_COMPILE_H

#include "base/words.h"

/* From the most to the least. */
typedef enum {
	PROFILE_PASSES,   /* activities with their arguments, and LLVM's passes */
	PROFILE_CODE,     /* activities with their arguments; the unit's code is kept too */
	PROFILE_STAGES,   /* activities */
	PROFILE_NONE,     /* but unlocked as those are, so that it makes the same rmeta */
	PROFILE_UNTOUCHED /* the command as it came */
} ProfileLevel;

/* Fills the folder CAPTURE, as capture.h describes. Returns rustc's status as waitpid gives it. */
int compile_unit(Words command, const char *capture, ProfileLevel level);

#endif
