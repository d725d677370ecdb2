/*
 * The check of the second pass, which records query keys and cache hits. Neither has a bound, so
 * the profile goes through a named pipe and is condensed as it comes, within limits of time and
 * size.
 */
#ifndef RECORD_CHECK_H
#define RECORD_CHECK_H

#include "base/number.h"
#include "record/process.h"

/*
 * Runs COMMAND, an unlocked rustc, and leaves SCRATCH/keys.mm_profdata. If that cannot be had
 * within LIMIT, it writes the table `detail_reason deep_item` on stdout, and returns false.
 */
bool check_with_keys(Words plain, Streams streams, const char *scratch, Nanos limit);

#endif
