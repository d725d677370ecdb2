#ifndef BASE_DIGEST_H
#define BASE_DIGEST_H

/* Hashes that go into recordings. Unlike hash_bytes, they never change with release or machine. */

#include <stdint.h>

#include "base/str.h"

#define FNV_START 0xcbf29ce484222325U

/* FNV-1a, going on from HASH. */
uint64_t stable_hash(uint64_t hash, Str bytes);

/* An h, which keeps a spreadsheet from taking it for a number, and 16 hexadecimal digits. */
typedef struct {
	char text[18];
} Digest;

/* Empty unless PATH is a file that can be read. */
Digest file_digest(const char *path);

#endif
