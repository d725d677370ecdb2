/* A raw profile as a trace. */
#ifndef EXPORT_PROFILE_TRACE_H
#define EXPORT_PROFILE_TRACE_H

#include "present/export/trace.h"
#include "read/profile/profile.h"

/*
 * Writes the MOST longest events as a process, OFFSET after the start of the trace. The time of
 * those left out stays in the events around them.
 */
void trace_profile(Trace *trace, Profile *profile, uint32_t process, Nanos offset, size_t most);

#endif
