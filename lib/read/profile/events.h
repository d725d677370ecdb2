/* A profile's events as a table, one row each. */
#ifndef PROFILE_EVENTS_H
#define PROFILE_EVENTS_H

#include "base/table/writer.h"
#include "read/profile/profile.h"

#define EVENT_COLUMNS "thread,kind,label,arg,start_ms,time_ms,self_ms,value,phase,owner,cgu"

/* Writes EVENT_COLUMNS for each event, in the file's order, after UNIT if that is not empty. */
void put_events(Profile *profile, Str unit, TableWriter *out);

#endif
