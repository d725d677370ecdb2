/* Where a build runs and writes, so that the user's own tree and target folder are only read. */
#ifndef RECORD_SITE_H
#define RECORD_SITE_H

#include "base/json/json.h"
#include "read/cargo/command.h"

/* Without a private copy the tree is empty. */
typedef struct {
	const char *work, *tree, *target;
	Str own_target;       /* the user's */
	const Json *metadata; /* of the workspace that is built */
	const char *wrapper;  /* the user's own RUSTC_WRAPPER, or null */
	const char *left_out; /* the name of a compiler cache that would have been that, or null */
	const char *lock;     /* Cargo.lock, wherever the build has it */
	Words redirections;   /* options that move the lock file and the artifacts, if the user did */
} BuildSite;

/* Moves this process, and what COMMAND names, into the copy of the folder WORK, if it has one. */
BuildSite site_enter(const char *work, CargoCommand *command);

/* Options that override all that says where cargo writes. BELOW is empty, or such as "/tests". */
Words site_options(const BuildSite *site, const char *below);

#endif
