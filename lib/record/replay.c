#include "record/replay.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "read/cargo/rustc.h"
#include "record/capture.h"
#include "record/profiles.h"
#include "record/rustc.h"

enum { MONO_ITEMS_TAKE_NO_MODE = 89, MAX_ATTEMPTS = 10 };

static void
redirect_outputs(Words *command, const Replay *replay, const char *scratch)
{
	bool incremental = option_value(*command, "-Cincremental") && !replay->check;
	static const char *const options[] = {"--out-dir", "-Cincremental", "--error-format", "--json"};
	for (size_t i = 0; i < COUNT_OF(options); i++)
		option_remove(command, options[i]);
	WORDS_ADD(command, "--out-dir", scratch);
	if (incremental)
		WORDS_ADD(command, format_text("-Cincremental=%s/incremental", scratch));
	if (replay->check) {
		option_remove(command, "--emit");
		WORDS_ADD(command, "--emit=dep-info,metadata");
	}
}

static Words
replay_command(const Replay *replay, const Capture *capture, const char *scratch)
{
	Words command = {0};
	words_add_range(&command, capture->command, 0, capture->command.count);
	redirect_outputs(&command, replay, scratch);
	for (size_t i = 0; i < replay->dropped.count; i++)
		option_remove(&command, replay->dropped.items[i]);
	words_add_range(&command, replay->flags, 0, replay->flags.count);

	Release release = rustc_release(command, format_text("%s/../..", capture->folder));
	rustc_unlock(&command, release);
	if (replay->mono_items)
		WORDS_ADD(&command, release.minor < MONO_ITEMS_TAKE_NO_MODE ? "-Zprint-mono-items=lazy"
		                                                            : "-Zprint-mono-items");
	if (!replay->check && needs_upstream(rustc_kind(capture->command, capture->environment)))
		WORDS_ADD(&command, "-Zno-link");
	return command;
}

static void
enter(Capture *capture)
{
	VEC_PUSH(capture->environment, NULL);
	environ = xcalloc(capture->environment.count, sizeof *environ);
	memcpy(environ, capture->environment.items, capture->environment.count-- * sizeof *environ);
	/* These name descriptors of the jobserver that ended with the build. */
	env_set("CARGO_MAKEFLAGS", NULL);
	if (chdir(capture->cwd) != 0)
		die_errno(capture->cwd);
}

/* Waits for a job slot in the named pipe PATH, and lets rustc's threads take more from there. */
static int
take_slot(const char *path)
{
	int slots = open(path, O_RDWR);
	char token;
	if (slots < 0 || read(slots, &token, 1) != 1)
		die_errno(path);
	env_set("CARGO_MAKEFLAGS", format_text("-j --jobserver-auth=%d,%d", slots, dup(slots)));
	return slots;
}

static void
leave_landmarks(Words command, const Capture *capture, const char *scratch)
{
	const char *dep_info = rustc_output(command, "", ".d");
	if (access(dep_info, F_OK) == 0 && rename(dep_info, format_text("%s/dep-info.d", scratch)) != 0)
		die_errno(dep_info);
	const char *cwd = format_text("%s/cwd", scratch);
	unlink(cwd);
	if (symlink(capture->cwd, cwd) != 0)
		die_errno(cwd);
}

/* Compiles until the profile, if one is asked for, comes out whole. */
static int
compile(Words original, const char *scratch, const char *messages)
{
	Words command = {0};
	words_add_range(&command, original, 0, original.count);
	for (int attempt = 1;; attempt++) {
		Streams streams = {file_create(format_text("%s/mono.txt", scratch)), file_create(messages)};
		int status = process_wait(rustc_start(command, streams, scratch));
		close(streams.out);
		close(streams.err);
		if (status != 0 || attempt == MAX_ATTEMPTS || profiles_are_whole(scratch))
			return status;
		profiles_drop(scratch);
		if (option_value(command, "-Cincremental"))
			WORDS_ADD(&command, format_text("-Cincremental=%s/incremental-%d", scratch, attempt));
	}
}

int
replay_run(const Replay *replay)
{
	Capture capture = capture_load(path_absolute(replay->capture));
	if (!option_value(capture.command, "--crate-name"))
		die("%s: not a run of rustc; 'unitparse -t captures' lists those", replay->capture);
	folder_make(replay->scratch, PRIVATE_FOLDER);
	const char *scratch = path_absolute(replay->scratch);
	const char *messages = format_text("%s/stderr.txt", scratch);
	const char *slots_path = getenv("CRATETIME_SLOTS");
	enter(&capture);
	Words command = replay_command(replay, &capture, scratch);

	int slots = slots_path ? take_slot(slots_path) : -1;
	int status = compile(command, scratch, messages);
	if (slots_path)
		file_write(slots, slots_path, STR("|"));

	if (status == 0)
		leave_landmarks(command, &capture, scratch);
	else
		file_write(STDERR_FILENO, "stderr", file_map(messages));
	if (WIFSIGNALED(status))
		warn("rustc was ended by signal %d", WTERMSIG(status));
	return status;
}
