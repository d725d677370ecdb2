#ifndef LOAD_TASKS_H
#define LOAD_TASKS_H

/* A recording's tasks.tsv: what the compiler was doing for each symbol. */

#include "load/recording.h"
#include "read/profile/labels.h"

typedef struct {
	Id unit;
	Id symbol;      /* in the codebase; NO_ID if it is not there */
	Id subject;     /* the trait or macro; 0 for none */
	uint8_t task;   /* a Task; TASK_COUNT if it is none that we know */
	bool is_shared; /* most of its time is for other symbols too */
	Nanos time;
} TaskTime;

typedef struct TaskTimes {
	VEC(TaskTime) rows;
	Graph of_unit; /* the rows of each */
	Interner subjects;
} TaskTimes;

/* Empty if the recording has none. */
const TaskTimes *tasks_of(Recording *recording);

#endif
