#include "record/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"

enum { TETHER_CHECK_MICROSECONDS = 100000, READ_SIZE = 1 << 16 };

static volatile sig_atomic_t tether_parent, tether_victim;
static _Atomic Nanos last_tick, paused_time;

static char **
null_terminated(Words words)
{
	char **argv = xcalloc(words.count + 1, sizeof *argv);
	memcpy(argv, words.items, words.count * sizeof *argv);
	return argv;
}

const char *
find_program(const char *name)
{
	const char *path = strchr(name, '/') ? NULL : getenv("PATH");
	for (Str folders = str_from(path ? path : ""); folders.len;) {
		Str folder = str_cut(&folders, ':');
		const char *file = format_text("%.*s/%s", STR_ARG(folder), name);
		if (access(file, X_OK) == 0)
			return path_absolute(file);
	}
	return NULL;
}

pid_t
process_fork(Streams streams)
{
	pid_t child = fork();
	if (child < 0)
		die_errno("fork");
	if (!child && (dup2(streams.out, STDOUT_FILENO) < 0 || dup2(streams.err, STDERR_FILENO) < 0))
		die_errno("dup2");
	return child;
}

pid_t
process_start(Words command, Streams streams)
{
	posix_spawn_file_actions_t actions;
	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_adddup2(&actions, streams.out, STDOUT_FILENO);
	posix_spawn_file_actions_adddup2(&actions, streams.err, STDERR_FILENO);
	char **argv = null_terminated(command);
	pid_t child;
	int error = posix_spawnp(&child, argv[0], &actions, NULL, argv, environ);
	posix_spawn_file_actions_destroy(&actions);
	free(argv);
	if (error)
		die("cannot run %s: %s", command.items[0], strerror(error));
	return child;
}

int
process_wait(pid_t child)
{
	int status;
	if (waitpid(child, &status, 0) < 0)
		die_errno("wait");
	return status;
}

int
process_read(Words command, int err, Buf *output)
{
	int ends[2];
	pipe_open(ends);
	pid_t child = process_start(command, (Streams){ends[1], err});
	close(ends[1]);
	for (ssize_t got; (got = read(ends[0], buf_reserve(output, READ_SIZE), READ_SIZE)) > 0;)
		output->len += (size_t)got;
	close(ends[0]);
	return process_wait(child);
}

Str
process_answer(Words command)
{
	Buf answer = {0};
	int silence = open("/dev/null", O_WRONLY | O_CLOEXEC);
	if (process_read(command, silence, &answer) != 0)
		answer.len = 0;
	close(silence);
	return buf_str(&answer);
}

void
process_become(Words command)
{
	execvp(command.items[0], null_terminated(command));
	if (errno != E2BIG)
		die("cannot run %s: %s", command.items[0], strerror(errno));
}

void
process_end_like(int status)
{
	if (WIFSIGNALED(status)) {
		signal(WTERMSIG(status), SIG_DFL);
		raise(WTERMSIG(status));
	}
	exit(WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_DATA);
}

/* The timer is late only if this process, or the whole machine, stood still. */
static void
note_tick(void)
{
	Nanos now = clock_now();
	Nanos gap = now - atomic_exchange(&last_tick, now);
	if (gap > SHORTEST_PAUSE)
		paused_time += gap - (Nanos)TETHER_CHECK_MICROSECONDS * 1000;
}

Nanos
tether_paused(void)
{
	return paused_time;
}

static void
pull_tether(int number)
{
	note_tick();
	if (number != SIGALRM || getppid() != tether_parent)
		kill(tether_victim, SIGKILL);
}

/* POSIX sends no signal when a parent dies, so a timer looks. */
void
tether_child(pid_t child)
{
	static const int signals[] = {SIGALRM, SIGHUP, SIGINT, SIGTERM};
	tether_parent = getppid();
	tether_victim = child;
	last_tick = clock_now();
	struct sigaction action = {.sa_handler = pull_tether, .sa_flags = SA_RESTART};
	for (size_t i = 0; i < COUNT_OF(signals); i++)
		sigaction(signals[i], &action, NULL);
	struct timeval period = {0, TETHER_CHECK_MICROSECONDS};
	setitimer(ITIMER_REAL, &(struct itimerval){period, period}, NULL);
}

void
tether_group(void)
{
	if (getpgrp() != getpid() && setpgid(0, 0) != 0)
		die_errno("setpgid");
	tether_child(0);
}

void
tether_end_others(pid_t child)
{
	struct sigaction own;
	sigaction(SIGTERM, &(struct sigaction){.sa_handler = SIG_IGN}, &own);
	kill(0, SIGTERM);
	sigaction(SIGTERM, &own, NULL);
	kill(child, SIGKILL);
}

void
pipe_open(int ends[2])
{
	if (pipe(ends) != 0)
		die_errno("pipe");
	fcntl(ends[0], F_SETFD, FD_CLOEXEC);
	fcntl(ends[1], F_SETFD, FD_CLOEXEC);
}

/* A progress bar ends its line with a carriage return. */
void
pipe_relay(const Relay *relay)
{
	const char *name = relay->to == STDOUT_FILENO ? "stdout" : "stderr";
	Buf pending = {0};
	for (ssize_t got; (got = read(relay->from, buf_reserve(&pending, READ_SIZE), READ_SIZE)) > 0;) {
		const char *start = pending.ptr;
		const char *end = pending.ptr + pending.len + got;
		for (const char *at = end - got; at < end; at++) {
			if (*at != '\n' && *at != '\r')
				continue;
			file_write(relay->to, name, relay->edit(relay->context, str_between(start, at + 1)));
			start = at + 1;
		}
		pending.len = (size_t)(end - start);
		memmove(pending.ptr, start, pending.len);
	}
	file_write(relay->to, name, relay->edit(relay->context, buf_str(&pending)));
	free(pending.ptr);
	close(relay->from);
}

const char *
env_copy(const char *name)
{
	const char *value = getenv(name);
	return value ? format_text("%s", value) : NULL;
}

void
env_set(const char *name, const char *value)
{
	if ((value ? setenv(name, value, 1) : unsetenv(name)) != 0)
		die_errno(name);
}

static Nanos
read_clock(clockid_t clock)
{
	struct timespec now;
	clock_gettime(clock, &now);
	return (Nanos)now.tv_sec * NANOS_PER_SECOND + now.tv_nsec;
}

Nanos
clock_now(void)
{
	return read_clock(CLOCK_MONOTONIC);
}

Nanos
clock_unix(void)
{
	return read_clock(CLOCK_REALTIME);
}
