/* The table that rustc -Zmacro-stats prints among its messages: how much code each macro made. */
#ifndef SOURCE_MACRO_STATS_H
#define SOURCE_MACRO_STATS_H

#include <stdint.h>

#include "base/str.h"

typedef struct {
	Str name; /* such as vec! or #[derive(Debug)]; the first without its path */
	int64_t uses, bytes;
} MacroStats;

/* Reads on in *MESSAGES to the next macro. False at their end. */
bool macro_stats_next(Str *messages, MacroStats *stats);

#endif
