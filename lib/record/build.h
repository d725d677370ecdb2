/* The timed build: the real cargo, from nothing, with every unit captured in a work folder. */
#ifndef RECORD_BUILD_H
#define RECORD_BUILD_H

#include "base/words.h"

/* SELF is this program, as it was called. Returns cargo's status as waitpid gives it. */
int build_capture(const char *work, const char *self, Words arguments);

#endif
