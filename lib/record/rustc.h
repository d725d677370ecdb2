/* Running rustc with -Z flags on any channel, so that it compiles just what it would without. */
#ifndef RECORD_RUSTC_H
#define RECORD_RUSTC_H

#include "record/process.h"

typedef struct {
	int64_t minor; /* 95 for 1.95.0 */
	bool nightly;
} Release;

/* That of the rustc in COMMAND. It is asked once, and its answer kept in the folder WORK. */
Release rustc_release(Words command, const char *work);

/*
 * Makes the next rustc accept -Z flags, through the environment, and adds the flags to *COMMAND
 * that undo what else this changes. False if the user's rustc accepts them already. If it WANTS_V0,
 * symbols are mangled so, which spells out their types, unless the user's own flags say otherwise.
 */
bool rustc_unlock(Words *command, Release release, bool wants_v0);

/* These run COMMAND, with its arguments in a file of FOLDER if they are too long for the system. */
_Noreturn void rustc_become(Words command, const char *folder);
pid_t rustc_start(Words command, Streams streams, const char *folder);

#endif
