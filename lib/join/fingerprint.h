/*
 * A number on which LLVM's name for a function and its MONO_ITEM spelling agree. The two differ in
 * module paths, in where an impl's header stands and in how closures are written, so it is made of
 * the names of types and functions alone, in any order. Two functions can share one; they then
 * share time.
 */
#ifndef JOIN_FINGERPRINT_H
#define JOIN_FINGERPRINT_H

#include <stdint.h>

#include "base/str.h"

uint64_t name_fingerprint(Str name);

#endif
