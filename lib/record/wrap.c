#include "record/wrap.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "read/cargo/depinfo.h"
#include "read/cargo/rustc.h"
#include "record/capture.h"
#include "record/profiles.h"
#include "record/replay.h"
#include "record/rustc.h"
#include "record/times.h"

/* The name of a build script's real program, in the folder where cargo expects it. */
#define REAL_SCRIPT "build_script"

typedef struct {
	const char *work, *self, *wrapper;
} Setting;

typedef struct {
	Stopwatch watch;
	/* If set, rustc is stopped when this dep-info shows that the crate can tell it is unlocked. */
	const char *dep_info;
	bool stopped;
	pid_t child;
} Compilation;

void
wrap_prepare(const char *work, const char *self, const char *wrapper)
{
	env_set("CRATETIME_WORK", work);
	env_set("CRATETIME_WRAPPER", wrapper);
	env_set("RUSTC_WRAPPER", self);
}

bool
wrap_is_wanted(void)
{
	return getenv("CRATETIME_WORK") != NULL;
}

bool
is_compiler_cache(const char *program)
{
	static const char *const caches[] = {"sccache", "cachepot", "kache", "buildcache"};
	for (size_t i = 0; i < COUNT_OF(caches); i++)
		if (str_starts(path_base(str_from(program)), str_from(caches[i])))
			return true;
	return false;
}

static const char *
take_variable(const char *name)
{
	const char *value = getenv(name);
	const char *copy = value ? format_text("%s", value) : NULL;
	env_set(name, NULL);
	return copy;
}

/* Children get the user's own environment, so their probes and nested cargos never come here. */
static Setting
take_setting(void)
{
	Setting setting = {take_variable("CRATETIME_WORK"), take_variable("RUSTC_WRAPPER"),
	                   take_variable("CRATETIME_WRAPPER")};
	if (!setting.self)
		die("RUSTC_WRAPPER is not set; only the cargo of 'rustc-wrap -w' may call this way");
	env_set("RUSTC_WRAPPER", setting.wrapper);
	return setting;
}

static _Noreturn void
run_build_script(const Setting *setting, const char *expected)
{
	Words command = {0};
	WORDS_ADD(&command, format_text("%.*s/" REAL_SCRIPT, STR_ARG(path_folder(str_from(expected)))));
	const char *capture = capture_create(setting->work);
	capture_save(capture, command);
	tether_group();
	Stopwatch watch = stopwatch_start();
	Buf output = {0};
	int status = process_read(command, STDERR_FILENO, &output);
	stopwatch_stop(&watch);
	file_write(STDOUT_FILENO, "stdout", buf_str(&output));
	file_save(format_text("%s/output", capture), buf_str(&output));
	if (status == 0)
		times_save(capture, &watch);
	process_end_like(status);
}

/* Cargo runs build scripts by itself, so this is the one way to time them on every version. */
static void
stand_in_for_script(const Setting *setting, Words command)
{
	const char *expected = rustc_output(command, "", "");
	const char *real = format_text("%s/" REAL_SCRIPT, option_value(command, "--out-dir"));
	if (rename(expected, real) != 0 || symlink(setting->self, expected) != 0)
		die_errno(expected);
}

/* Cargo starts a unit's dependents when it sees the rmeta notice, so no line may wait. */
static bool
notice(void *context, Str line)
{
	Compilation *compilation = context;
	if (str_ends(line, STR(",\"emit\":\"metadata\"}\n"))) {
		compilation->watch.rmeta = clock_now();
	} else if (compilation->dep_info && str_ends(line, STR(",\"emit\":\"dep-info\"}\n")) &&
	           depinfo_has_variable(compilation->dep_info, "RUSTC_BOOTSTRAP")) {
		kill(compilation->child, SIGKILL);
		compilation->stopped = true;
	}
	return !compilation->stopped;
}

static int
compile(Compilation *compilation, Words command, const char *capture)
{
	int messages[2];
	pipe_open(messages);
	compilation->watch = stopwatch_start();
	compilation->child = rustc_start(command, (Streams){STDOUT_FILENO, messages[1]}, capture);
	pipe_relay(messages, notice, compilation);
	int status = process_wait(compilation->child);
	stopwatch_stop(&compilation->watch);
	return status;
}

static void
add_light_profile(Words *command, const char *capture)
{
	WORDS_ADD(command, format_text("-Zself-profile=%s", capture),
	          "-Zself-profile-events=generic-activity");
}

/* The unit keeps the times that it took, and gets its stages from a replay. */
static void
replace_lost_profile(const char *capture, Stopwatch *watch)
{
	Replay replay = {.capture = capture, .scratch = capture};
	add_light_profile(&replay.flags, capture);
	profiles_drop(capture);
	watch->unix_start = clock_unix();
	if (replay_run(&replay) != 0)
		profiles_drop(capture);
}

static _Noreturn void
run_unit(const Setting *setting, Words command, UnitKind kind)
{
	const char *capture = capture_create(setting->work);
	capture_save(capture, command);
	tether_group();

	Words profiled = {0};
	words_add_range(&profiled, command, 0, command.count);
	Compilation compilation = {0};
	const char *own_bootstrap = take_variable("RUSTC_BOOTSTRAP");
	env_set("RUSTC_BOOTSTRAP", own_bootstrap);
	if (rustc_unlock(&profiled, rustc_release(command, setting->work)))
		compilation.dep_info = rustc_output(command, "", ".d");
	add_light_profile(&profiled, capture);
	int status = compile(&compilation, profiled, capture);

	if (compilation.stopped) {
		profiles_drop(capture);
		env_set("RUSTC_BOOTSTRAP", own_bootstrap);
		compilation = (Compilation){0};
		status = compile(&compilation, command, capture);
	}
	if (status == 0 && !profiles_are_whole(capture))
		replace_lost_profile(capture, &compilation.watch);
	if (status == 0)
		times_save(capture, &compilation.watch);
	profiles_drop(capture);
	if (status == 0 && kind == UNIT_BUILD_SCRIPT)
		stand_in_for_script(setting, command);
	process_end_like(status);
}

void
wrap_run(Words argv)
{
	Setting setting = take_setting();
	if (argv.count == 1)
		run_build_script(&setting, argv.items[0]);

	Words command = {0};
	if (setting.wrapper)
		WORDS_ADD(&command, setting.wrapper);
	/* A cache may also come as the workspace's wrapper. */
	bool cached = argv.count > 2 && is_compiler_cache(argv.items[1]);
	words_add_range(&command, argv, cached ? 2 : 1, argv.count);

	Words expanded = rustc_expand(command);
	Words environment = {0};
	words_add(&environment, (const char *const *)environ);
	if (!rustc_is_unit(expanded, environment, format_text("%s/target", setting.work)))
		process_become(command);
	run_unit(&setting, expanded, rustc_kind(expanded, environment));
}
