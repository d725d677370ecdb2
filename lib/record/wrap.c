#include "record/wrap.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "read/cargo/rustc.h"
#include "record/capture.h"
#include "record/compile.h"
#include "record/process.h"
#include "record/times.h"

/* The name of a build script's real program, in the folder where cargo expects it. */
#define REAL_SCRIPT "build_script"

typedef struct {
	const char *work, *self, *wrapper;
} Wrapping;

void
wrap_prepare(const char *work, const char *self, const char *wrapper)
{
	env_set("CRATETIME_WORK", work);
	env_set("CRATETIME_WRAPPER", wrapper);
	env_set("RUSTC_WRAPPER", self);
}

void
wrap_cancel(void)
{
	const char *wrapper = env_copy("CRATETIME_WRAPPER");
	env_set("RUSTC_WRAPPER", wrapper ? wrapper : "");
	env_set("CRATETIME_WRAPPER", NULL);
	env_set("CRATETIME_WORK", NULL);
}

void
wrap_choose(const char *work, StrList packages)
{
	const char *path = format_text("%s/packages", work);
	Buf lines = {0};
	for (size_t i = 0; i < packages.count; i++)
		buf_printf(&lines, "%.*s\n", STR_ARG(packages.items[i]));
	if (packages.count)
		file_save(path, buf_str(&lines));
	else
		unlink(path);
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
	const char *copy = env_copy(name);
	env_set(name, NULL);
	return copy;
}

/* Children get the user's own environment, so their probes and nested cargos never come here. */
static Wrapping
take_setting(void)
{
	Wrapping setting = {take_variable("CRATETIME_WORK"), take_variable("RUSTC_WRAPPER"),
	                    take_variable("CRATETIME_WRAPPER")};
	if (!setting.self)
		die("RUSTC_WRAPPER is not set; only the cargo of 'rustc-wrap -w' may call this way");
	env_set("RUSTC_WRAPPER", setting.wrapper);
	return setting;
}

static _Noreturn void
run_build_script(const Wrapping *setting, const char *expected)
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
		times_save(capture, &watch, &(RunFacts){.reason = "it is a build script's run"});
	process_end_like(status);
}

/* Cargo runs build scripts by itself, so this is the one way to time them on every version. */
static void
stand_in_for_script(const Wrapping *setting, Words command)
{
	const char *expected = rustc_output(command, "", "");
	const char *real = format_text("%s/" REAL_SCRIPT, option_value(command, "--out-dir"));
	if (rename(expected, real) != 0 || symlink(setting->self, expected) != 0)
		die_errno(expected);
}

/*
 * Even the lightest profile costs a twentieth, so without symbols only local code gets one. Without
 * optimisation, LLVM's passes do too little to be worth timing.
 */
static ProfileLevel
wanted_level(const Wrapping *setting, Words command, Words environment)
{
	if (!has_file(setting->work, "packages"))
		return option_value(command, "--cap-lints") ? PROFILE_UNTOUCHED : PROFILE_STAGES;
	if (strcmp(rustc_opt_level(command), "0") == 0)
		return PROFILE_CODE;
	Str name = str_from(words_lookup(environment, "CARGO_PKG_NAME"));
	Str version = str_from(words_lookup(environment, "CARGO_PKG_VERSION"));
	for (Str rest = file_map(format_text("%s/packages", setting->work)); rest.len;) {
		Str package = str_cut(&rest, '\n');
		if (str_equal(str_cut(&package, '@'), name) &&
		    (!package.len || str_equal(package, version)))
			return PROFILE_PASSES;
	}
	return PROFILE_CODE;
}

static _Noreturn void
run_unit(const Wrapping *setting, Words command, Words environment)
{
	const char *capture = capture_create(setting->work);
	capture_save(capture, command);
	tether_group();
	int status = compile_unit(command, capture, wanted_level(setting, command, environment));
	if (status == 0 && rustc_kind(command, environment) == UNIT_BUILD_SCRIPT)
		stand_in_for_script(setting, command);
	process_end_like(status);
}

void
wrap_run(Words argv)
{
	Wrapping setting = take_setting();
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
	if (rustc_is_unit(expanded, environment, format_text("%s/target", setting.work)))
		run_unit(&setting, expanded, environment);
	process_become(command);
	die_errno(command.items[0]);
}
