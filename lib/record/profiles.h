/*
 * The raw self-profiles in a folder. rustc can succeed and still leave one unwritten: its last LLVM
 * thread may be the one to flush it, and rustc exits without waiting for that thread.
 */
#ifndef RECORD_PROFILES_H
#define RECORD_PROFILES_H

#include "base/words.h"

Words profiles_find(const char *folder);
/* True too if there are none. */
bool profiles_are_whole(const char *folder);
void profiles_drop(const char *folder);

#endif
