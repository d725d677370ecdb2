/*
 * The simulator's inside: running compilers, their threads, and the jobserver that they share with
 * cargo. A compiler owns one token, which cargo holds for it, and asks for more as it finds work.
 */
#ifndef SCHEDULE_RUSTC_H
#define SCHEDULE_RUSTC_H

#include "graph/heap.h"
#include "schedule/build.h"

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

/* What cargo hears of. */
enum { HEARD_RMETA = 1, HEARD_EXIT = 2 };

/* Takes a free token and starts UNIT on it. */
void rustc_start(Jobserver *server, Id id, const Unit *unit);
/* Ends the thread of TIMER, which is due. Returns HEARD_ flags. */
unsigned rustc_wake(Jobserver *server, HeapEntry timer);
/* Hands free tokens to the compilers that asked, in turn. */
void jobserver_grant(Jobserver *server);

#endif
