/* Starting other programs, and making sure that they end when whoever wanted them does. */
#ifndef RECORD_PROCESS_H
#define RECORD_PROCESS_H

#include <sys/types.h>

#include "base/number.h"
#include "base/thread.h"
#include "base/words.h"

/* The descriptors that become a child's stdout and stderr. */
typedef struct {
	int out, err;
} Streams;

#define SAME_STREAMS ((Streams){1, 2})

extern char **environ;

/* The real path of the program NAME on PATH; null if it is not there, or NAME has a slash. */
const char *find_program(const char *name);

/* Seeks the program on PATH. Failure is fatal. */
pid_t process_start(Words command, Streams streams);
/* As fork, with STREAMS in place in the child. */
pid_t process_fork(Streams streams);
/* The status as waitpid gives it: 0 for success. */
int process_wait(pid_t child);
/* Runs COMMAND to its end and adds its stdout to OUTPUT. Returns the status. */
int process_read(Words command, int err, Buf *output);
/* What COMMAND prints, without its messages; nothing if it fails. */
Str process_answer(Words command);

/* Returns only if COMMAND is too long for the system. */
void process_become(Words command);
/* Ends with the exit code, or by the signal, that STATUS holds. */
_Noreturn void process_end_like(int status);

/* Kills CHILD as soon as this process is told to end, or loses its parent. */
void tether_child(pid_t child);
/* The same for this process and all that it starts, which become a group of their own. */
void tether_group(void);
/* After tether_group: ends CHILD and all that it started, and carries on. */
void tether_end_others(pid_t child);

/* A busy machine delays a process by far less. */
#define SHORTEST_PAUSE ((Nanos)500 * NANOS_PER_MS)

/* How long this process has stood still since it was tethered, as after Ctrl-Z or on a frozen
 * machine. */
Nanos tether_paused(void);

/* A pipe that children do not inherit. */
void pipe_open(int ends[2]);

typedef struct {
	int from, to;
	Str (*edit)(void *context, Str line); /* what to write for LINE, which may be nothing */
	void *context;
} Relay;

/* Copies a child's output line by line until it ends, and closes the pipe. */
void pipe_relay(const Relay *relay);

/* A variable's value in a new string, which outlives a change to it; null if it is not set. */
const char *env_copy(const char *name);
/* Sets a variable of the environment, or removes it if VALUE is null. */
void env_set(const char *name, const char *value);
/* Two clocks that all processes share. The first never jumps. */
Nanos clock_now(void);
Nanos clock_unix(void);

#endif
