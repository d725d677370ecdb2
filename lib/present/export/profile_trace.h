/* Raw profiles as a trace. */
#ifndef EXPORT_PROFILE_TRACE_H
#define EXPORT_PROFILE_TRACE_H

#include "base/file.h"
#include "present/export/trace.h"
#include "read/profile/profile.h"

/*
 * Writes each profile as a process, on one clock that starts with the earliest. They share MOST
 * events, the longest; the time of those left out stays in the events around them.
 */
void trace_profiles(Trace *trace, Paths inputs, size_t most);

#endif
