/* Starting other programs, and making sure that they end when whoever wanted them does. */
#ifndef RECORD_PROCESS_H
#define RECORD_PROCESS_H

#include <sys/types.h>

#include "base/number.h"
#include "base/words.h"

/* The descriptors that become a child's stdout and stderr. */
typedef struct {
	int out, err;
} Streams;

#define SAME_STREAMS ((Streams){1, 2})

extern char **environ;

/* Seeks the program on PATH. Failure is fatal, but a command that is too long gives -1. */
pid_t process_try(Words command, Streams streams);
pid_t process_start(Words command, Streams streams);
/* The status as waitpid gives it: 0 for success. */
int process_wait(pid_t child);
/* Runs COMMAND to its end and adds its stdout to OUTPUT. Returns the status. */
int process_read(Words command, int err, Buf *output);

_Noreturn void process_become(Words command);
/* Ends with the exit code, or by the signal, that STATUS holds. */
_Noreturn void process_end_like(int status);

/* Kills CHILD as soon as this process is told to end, or loses its parent. */
void tether_child(pid_t child);
/* The same for this process and all that it starts, which become a group of their own. */
void tether_group(void);

/* A pipe that children do not inherit. */
void pipe_open(int ends[2]);
/* Copies a child's messages to stderr line by line, if KEEP agrees, and closes the pipe. */
void pipe_relay(const int ends[2], bool (*keep)(void *context, Str line), void *context);
/* Sets a variable of the environment, or removes it if VALUE is null. */
void env_set(const char *name, const char *value);
/* Two clocks that all processes share. The first never jumps. */
Nanos clock_now(void);
Nanos clock_unix(void);

#endif
