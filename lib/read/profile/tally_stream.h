/*
 * Self time by thread, kind and label, from a profile that comes through a pipe. Unlike the walk,
 * this goes forwards and keeps no event, so it is done when the pipe is, and needs no room on disk.
 */
#ifndef PROFILE_TALLY_STREAM_H
#define PROFILE_TALLY_STREAM_H

#include "base/number.h"

typedef struct {
	uint32_t thread;
	Str kind, label;
	int64_t count;
	Nanos self_time;
} LabelTotal;

typedef VEC(LabelTotal) LabelTotals;

LabelTotals tally_stream(const char *path);

#endif
