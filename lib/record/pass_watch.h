/*
 * Stopping a rustc whose profile of LLVM's passes gets out of hand. It may grow too large. Or it
 * may take far longer than the passes do: rustc demangles a function's name for each pass, and
 * deeply nested types make names of up to a megabyte.
 */
#ifndef RECORD_PASS_WATCH_H
#define RECORD_PASS_WATCH_H

#include <stdbool.h>
#include <sys/types.h>

typedef struct PassWatch PassWatch;

/* Follows the profile that CHILD writes in FOLDER. This process must lead a tethered group. */
PassWatch *pass_watch_start(const char *folder, pid_t child);
/* Call it before waiting for the child. Returns whether that was stopped. */
bool pass_watch_stop(PassWatch *watch);

#endif
