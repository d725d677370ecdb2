#include "record/replay.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/intern.h"
#include "base/path.h"
#include "base/table/folder.h"
#include "base/table/writer.h"
#include "read/cargo/depinfo.h"
#include "read/cargo/rustc.h"
#include "read/profile/labels.h"
#include "record/capture.h"
#include "record/check.h"
#include "record/profiles.h"
#include "record/rustc.h"

enum { MONO_ITEMS_TAKE_NO_MODE = 89, HAS_MACRO_STATS = 90 };

/* Judgements of a slow expansion: a time, and a share of the rest of the frontend. */
enum { SLOW_EXPANSION = 200 * NANOS_PER_MS, SLOW_EXPANSION_PERCENT = 25 };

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
	rustc_unlock(&command, release, false);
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

/* Enters the unit's folder and environment, and returns its command. */
static Words
prepare(const Replay *replay, const char **scratch)
{
	Capture capture = capture_load(path_absolute(replay->capture));
	if (!option_value(capture.command, "--crate-name"))
		die("%s: not a run of rustc; 'unitparse -t captures' lists those", replay->capture);
	folder_make(replay->scratch, PRIVATE_FOLDER);
	*scratch = path_absolute(replay->scratch);
	enter(&capture);
	return replay_command(replay, &capture, *scratch);
}

void
replay_check_scratch(const char *scratch)
{
	if (folder_list_all(scratch).count &&
	    !(has_file(scratch, "mono.txt") && has_file(scratch, "stderr.txt")))
		die("%s: holds other files than a replay's; name a new or empty folder with -o", scratch);
}

static Streams
create_streams(const char *scratch)
{
	return (Streams){file_create(format_text("%s/mono.txt", scratch)),
	                 file_create(format_text("%s/stderr.txt", scratch))};
}

static void
leave_landmarks(Words command, const char *scratch)
{
	const char *dep_info = rustc_output(command, "", ".d");
	if (access(dep_info, F_OK) == 0 && rename(dep_info, format_text("%s/dep-info.d", scratch)) != 0)
		die_errno(dep_info);
	capture_link(scratch, "cwd", path_absolute("."));
}

static int
compile(Words command, const char *scratch)
{
	Streams streams = create_streams(scratch);
	int status = process_wait(rustc_start(command, streams, scratch));
	close(streams.out);
	close(streams.err);
	return status;
}

int
replay_run(const Replay *replay)
{
	const char *scratch;
	Words command = prepare(replay, &scratch);
	int status = compile(command, scratch);
	if (status == 0 && !profiles_are_whole(scratch)) {
		profiles_drop(scratch);
		folder_remove(format_text("%s/incremental", scratch));
		status = compile(command, scratch);
	}
	if (status == 0)
		leave_landmarks(command, scratch);
	else
		file_write(STDERR_FILENO, "stderr", file_map(format_text("%s/stderr.txt", scratch)));
	if (WIFSIGNALED(status))
		warn("rustc was ended by signal %d", WTERMSIG(status));
	return status;
}

/* The dep-info lists each crate's files in the order of the crates' numbers. */
static void
save_loaded_crates(Words command, const char *scratch)
{
	TableWriter out = writer_create(format_text("%s/crates.tsv", scratch));
	put_header(&out, "to_crate,output");
	Words files = depinfo_files(rustc_output(command, "", ".d"));
	Interner outputs = {0};
	for (size_t i = 0; i < files.count; i++) {
		Str extension = path_base(str_from(files.items[i]));
		Str output = str_cut(&extension, '.');
		if (!str_is_listed(extension, "rmeta rlib so dylib") ||
		    intern_find(&outputs, output) != NO_ID)
			continue;
		put_count(&out, intern(&outputs, output) + 1);
		put_text(&out, output);
		end_row(&out);
	}
	writer_close(&out);
}

/*
 * A profile times declarative macros only all together. rustc can say how much code each made, but
 * that nearly doubles their time, so it is asked only where they were slow in the build.
 */
static bool
has_slow_expansion(const char *capture)
{
	Table costs = table_load_in(capture, "costs.tsv", "phase,task,subject,self_ms");
	Nanos expansion = 0;
	Nanos rest = 0;
	for (size_t i = 0; i < costs.rows.count; i++) {
		const Row *row = &costs.rows.items[i];
		bool is_declarative = str_equal(text_in(row, "task"), str_from(TASK_TEXTS[TASK_MACROS])) &&
		                      !text_in(row, "subject").len;
		if (str_equal(text_in(row, "phase"), str_from(PHASE_NAMES[PHASE_FRONTEND])))
			*(is_declarative ? &expansion : &rest) += time_in(row, "self_ms");
	}
	return expansion > MAX(SLOW_EXPANSION, rest / 100 * SLOW_EXPANSION_PERCENT);
}

/* A parallel frontend would scatter the queries over threads, outside their stages. */
bool
replay_with_keys(const Replay *replay)
{
	const char *capture = path_absolute(replay->capture);
	const char *scratch;
	Words command = prepare(replay, &scratch);
	option_remove(&command, "-Zthreads");
	if (has_slow_expansion(capture) &&
	    rustc_release(command, format_text("%s/../..", capture)).minor >= HAS_MACRO_STATS)
		WORDS_ADD(&command, "-Zmacro-stats");
	WORDS_ADD(&command, "-Zbinary-dep-depinfo");
	if (!check_with_keys(command, create_streams(scratch), scratch, replay->limit))
		return false;
	save_loaded_crates(command, scratch);
	return true;
}
