#ifndef REMEDY_DIAGNOSIS_H
#define REMEDY_DIAGNOSIS_H

/* Why some slow code is slow, and the words for the remedy that fits. */

#include "analyse/remedy/finder.h"
#include "base/rank.h"
#include "load/codebase.h"
#include "load/tasks.h"

#define PROOF_REMEDY "box a layer of the type, or ask for less in the bound"
#define TYPE_REMEDY "box a layer as a dyn trait, or name a plain type"

/* An item, a module or a crate. */
typedef struct {
	Id unit;
	Id symbol; /* NO_ID if it is no item */
	Str title; /* then: how to call it */
	Nanos time;
	Ranked tasks[TASK_COUNT + 1]; /* by task, and last the backend */
	Ranked *traits;               /* by subject */
	size_t trait_count;
} SlowCode;

/* Writes the advice, and adds to the evidence. It reorders the tasks and the traits. */
void diagnose(Remedy *remedy, Recording *recording, SlowCode *code);

/* Appends, after LEAD, the few that cost the most. */
void add_dearest(Buf *out, const char *lead, Ranked *items, size_t count);

static inline bool
is_reasoning(Task task)
{
	return task == TASK_TYPES || task == TASK_TRAITS || task == TASK_CONSTANTS;
}

/* A proof that no one item would take with it. */
static inline bool
is_common_proof(const Codebase *codebase, const TaskTime *task)
{
	return task->task == TASK_TRAITS && task->subject &&
	       (task->is_shared || task->symbol == NO_ID || !is_item(&codebase->symbols[task->symbol]));
}

#endif
