/*
 * Standing between cargo and what it runs: rustc, as RUSTC_WRAPPER, and each build script, whose
 * program is swapped for this one. Each unit leaves a capture, and is otherwise unchanged.
 */
#ifndef RECORD_WRAP_H
#define RECORD_WRAP_H

#include "base/words.h"

/*
 * Sets the environment so that a cargo started next goes through the program SELF, and from there
 * through the user's own WRAPPER, unless that is null.
 */
void wrap_prepare(const char *work, const char *self, const char *wrapper);
/* Undoes that. The next cargo has only the user's wrapper, whatever its configuration says. */
void wrap_cancel(void);
/* With PACKAGES, as NAME or NAME@VERSION, symbols are wanted, and in those LLVM's passes too. */
void wrap_choose(const char *work, StrList packages);

/* Whether such a cargo started this process. */
bool wrap_is_wanted(void);
/* Does what cargo asked for with ARGV, and ends as that does. */
_Noreturn void wrap_run(Words argv);

/* Whether PROGRAM may answer from a cache, and so hide what compiling costs. */
bool is_compiler_cache(const char *program);

#endif
