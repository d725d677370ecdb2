/*
 * The private copy, in which every build runs, so that the user's tree is only read.
 *
 * It is a tree in TMPDIR where each path of the machine stands again, so whatever is relative leads
 * to the same thing. The workspace and its local dependencies are copied there. The folders above
 * them are real too, and whatever else those hold is a link to the original.
 */
#ifndef COPY_COPY_H
#define COPY_COPY_H

#include "base/buf.h"
#include "base/json/json.h"

/* From the copy's workspace root: a link to the work folder's target, which is on the user's disk.
 */
#define COPY_TARGET "target/cratetime"

/*
 * Copies the workspace of cargo's METADATA for the new folder WORK. Cargo will run in the current
 * folder's counterpart, with MANIFEST unless that is null.
 */
void copy_make(const char *work, const Json *metadata, const char *manifest);

/* The tree's path, which goes before any absolute one. Empty if WORK has no copy. */
const char *copy_tree_of(const char *work);
/* PATH without TREE before it. */
Str copy_original(const char *tree, Str path);

/* Removes WORK's copy, if it has one. */
void copy_remove(const char *work);

#endif
