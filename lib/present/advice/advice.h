/*
 * Remedies for a slow build. Each finder proposes changes that a realistic fix would make, and
 * says why; price.h then tells what they are worth. No two proposals remove the same work.
 */
#ifndef ADVICE_ADVICE_H
#define ADVICE_ADVICE_H

#include "analyse/generics/catalog.h"
#include "analyse/split/study.h"
#include "predict/schedule/trim.h"

typedef enum {
	REMEDY_SPLIT,
	REMEDY_EDGE,
	REMEDY_ITEM,
	REMEDY_MACRO,
	REMEDY_GENERIC,
	REMEDY_BUILD_SCRIPT,
	REMEDY_LINKER,
	REMEDY_CORES,
	REMEDY_COUNT
} Remedy;

typedef struct {
	const Study *split; /* if not null, its forecast takes the place of the recorded build */
	TrimList trims;
	EdgeList cuts, links; /* from a unit to a dependency */
	IdList dropped;       /* units that are no longer built */
	bool doubles_jobs;
} Fix;

typedef struct {
	Nanos likely, low, high;
} Saving;

typedef struct {
	Remedy remedy;
	Id unit; /* where to make the change; NO_ID for the build as a whole */
	Buf text, evidence, command;
	Fix fix;
	Nanos least; /* a smaller saving is not worth the trouble */
	Saving saves;
	Nanos together; /* with all the advice before it */
} Advice;

/* A row of tasks.tsv. */
typedef struct {
	Id unit;
	Str symbol, task, subject;
	Nanos time;
} TaskTime;

typedef struct {
	const Workspace *workspace;
	Nanos wall;  /* simulated, with no change */
	Nanos least; /* the noise of such a build */
	VEC(TaskTime) tasks;
	VEC(Advice) list;
} Advisor;

Advisor advisor_open(const Workspace *workspace);

/* Adds a proposal for the caller to fill in. It is valid until the next call. */
Advice *propose(Advisor *advisor, Remedy remedy, Id unit);

/* Whether removing so much WORK could save more than noise. */
static inline bool
could_matter(const Advisor *advisor, Nanos work)
{
	return work >= advisor->least;
}

/* These append a word that any shell reads back unchanged: TEXT, and the path of a table. */
void add_shell_word(Buf *command, const char *prefix, Str text);
void add_table_path(Buf *command, const Advisor *advisor, const char *name);

void find_needless_edges(Advisor *advisor, const Codebase *codebase);
/* Returns the planner's study, or null if the jobs are unknown. It changes CODEBASE's times. */
const Study *find_split(Advisor *advisor, Codebase *codebase);
/* Takes the time of the instances that it blames out of CATALOG, so it goes before the next. */
void find_exploding_generics(Advisor *advisor, Catalog *catalog);
void find_repeated_instances(Advisor *advisor, Catalog *catalog);
void find_slow_items(Advisor *advisor, const Catalog *catalog);
void find_slow_macros(Advisor *advisor);
void find_slow_scripts(Advisor *advisor);
void find_slow_linker(Advisor *advisor);
void find_more_cores(Advisor *advisor);

#endif
