/* Git in the private copy: it answers as in the original, and writes nothing there. */
#ifndef COPY_GIT_H
#define COPY_GIT_H

#include "base/intern.h"

/*
 * Makes the folder TO a repository like that of the .git at FROM, which may also be the file of a
 * worktree or a submodule. It has its own references and index, and borrows the objects.
 */
void git_copy(const char *from, const char *to);

/* The nearest folder at or above FOLDER that has a .git; null if there is none. */
const char *git_top(const char *folder);

/* Adds the paths below FOLDER that git ignores: of a folder, only that. */
void git_add_ignored(Interner *paths, const char *folder);

#endif
