/* The timed build: the real cargo, with every unit that it compiles captured in a work folder. */
#ifndef RECORD_BUILD_H
#define RECORD_BUILD_H

#include "base/words.h"

typedef struct {
	const char *work;
	const char *self;   /* this program, as it was called */
	bool wants_symbols; /* keep what a second pass needs to find each unit's symbols */
	StrList packages; /* those besides the members that it is sure to take: NAME or NAME@VERSION */
	Words arguments;  /* cargo's */
} TimedBuild;

/* Returns cargo's status as waitpid gives it. */
int build_capture(const TimedBuild *build);

#endif
