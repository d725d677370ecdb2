/*
 * Stopping a rustc whose profile of LLVM's passes would take far longer than the passes do. It
 * demangles a function's name for each pass, and deeply nested types make names of up to a
 * megabyte.
 */
#ifndef RECORD_NAME_WATCH_H
#define RECORD_NAME_WATCH_H

#include <stdbool.h>
#include <sys/types.h>

typedef struct NameWatch NameWatch;

/* Follows the profile that CHILD writes in FOLDER. This process must lead a tethered group. */
NameWatch *name_watch_start(const char *folder, pid_t child);
/* Call it before waiting for the child. Returns whether that was stopped. */
bool name_watch_stop(NameWatch *watch);

#endif
