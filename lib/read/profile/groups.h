/* Self time summed by some of an event's columns, without ever writing the events out. */
#ifndef PROFILE_GROUPS_H
#define PROFILE_GROUPS_H

#include "base/table/writer.h"
#include "read/profile/profile.h"

typedef enum {
	BY_THREAD,
	BY_KIND,
	BY_LABEL,
	BY_ARG,
	BY_PHASE,
	BY_OWNER,
	BY_CGU,
	BY_SUBJECT,
	BY_TASK,
	BY_STAGE,
	BY_FUNCTION,
	BY_SHARED,
	GROUPING_COUNT
} Grouping;

extern const char *const GROUPING_NAMES[GROUPING_COUNT];

typedef struct {
	int64_t count;
	Nanos self_time;
} GroupTotal;

/* Start with the columns set and the rest zero. */
typedef struct {
	VEC(Grouping) columns;
	bool needs_no_query_keys; /* owners are wanted only where an activity names them */
	Interner rows;            /* a group's fields, each followed by a tab */
	VEC(GroupTotal) totals;
} Groups;

void groups_add(Groups *groups, Profile *profile);
/* The same for the profile at PATH. A pipe is summed as it comes, if the columns allow. */
void groups_add_file(Groups *groups, const char *path);

/* Writes the table: UNIT if it is not empty, the columns, count and self time; largest first. */
void put_groups(const Groups *groups, Str unit, TableWriter *out);

#endif
