/*
 * The simulator's inside: running compilers, their threads, and the jobserver that they share with
 * cargo. A compiler owns one token, which cargo holds for it, and asks for more as it finds work.
 */
#ifndef SCHEDULE_JOBSERVER_H
#define SCHEDULE_JOBSERVER_H

#include "base/graph/heap.h"
#include "predict/schedule/simulate.h"

typedef enum {
	STAGE_PARSING,  /* the frontend, or its serial part */
	STAGE_ANALYSIS, /* the part of a parallel frontend that threads share */
	STAGE_LOWERING,
	STAGE_LLVM,
	STAGE_LTO,
	STAGE_TAIL,
	STAGE_EXITED
} Stage;

typedef enum { MAIN_IDLE, MAIN_BUSY, MAIN_LENDING } MainThread;

typedef struct {
	const Unit *unit;
	Stage stage;
	MainThread main;
	uint32_t tokens;   /* besides its own */
	uint32_t workers;  /* threads that run on those */
	uint32_t requests; /* for tokens, not yet granted */
	uint32_t next;     /* the stage's next CGU or piece */
	uint32_t queued;   /* CGUs that are lowered and wait for LLVM */
	Nanos *queue;      /* their times, ascending; there must be room for all of the unit's */
	Id next_asking;    /* in the jobserver's line */
	double shrink;     /* what fits the CGUs into the cost */
} Rustc;

typedef struct {
	Rustc *compilers; /* by unit */
	Heap timers;      /* when a thread of a unit ends; the rank says which */
	Nanos now;
	uint32_t free_tokens;
	Id first_asking, last_asking; /* NO_ID if the line is empty */
	uint32_t frontend_threads;
	bool whole_units; /* ignore their CGUs */
} Jobserver;

/* What cargo hears from a compiler. */
typedef enum { NOTICE_NONE, NOTICE_RMETA, NOTICE_EXIT } Notice;

/* Readies SERVER, in which nothing runs, for a build. */
void jobserver_reset(Jobserver *server, const Setup *setup);

/* Takes a free token and starts UNIT on it. */
void jobserver_launch(Jobserver *server, Id id, const Unit *unit);
/* Ends the thread of TIMER, which is due. */
Notice jobserver_wake(Jobserver *server, HeapEntry timer);
/* Hands free tokens to the compilers that asked, in turn. */
void jobserver_grant(Jobserver *server);

#endif
