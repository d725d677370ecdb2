#include "record/build.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/json/json.h"
#include "base/path.h"
#include "read/cargo/command.h"
#include "record/capture.h"
#include "record/process.h"
#include "record/times.h"
#include "record/wrap.h"

/* What cargo sends to take its progress bar away. */
#define ERASE_LINE STR("\x1b[K")

static Arena arena;

/* 'cargo config' is unstable, so it alone is unlocked. It runs no compiler. */
static Str
ask_config(const CargoCommand *command, const char *format, const char *key)
{
	Words question = {0};
	WORDS_ADD(&question, "env", "RUSTC_BOOTSTRAP=1");
	Words config = command_sibling(command, "config");
	words_add_range(&question, config, 0, config.count);
	WORDS_ADD(&question, "-Zunstable-options", "get", "--format", format, key);
	if (strcmp(format, "toml") == 0)
		WORDS_ADD(&question, "--show-origin");
	Buf answer = {0};
	int silence = open("/dev/null", O_WRONLY | O_CLOEXEC);
	if (process_read(question, silence, &answer) != 0)
		answer.len = 0;
	close(silence);
	return str_trim(buf_str(&answer));
}

/* The answer reads: build.rustc-wrapper = "VALUE" # ORIGIN */
static const char *
configured_wrapper(const CargoCommand *command)
{
	Str rest = ask_config(command, "toml", "build.rustc-wrapper");
	if (!str_eat(&rest, STR("build.rustc-wrapper = ")))
		return "";
	Place place = {"cargo config", 1};
	Str value = str_eat(&rest, STR("'")) ? str_cut(&rest, '\'')
	                                     : json_text(json_read(&rest, &place, &arena));
	if (!str_find(value, STR("/")))
		return str_copy(&arena, value).ptr;
	str_cut(&rest, '#');
	Str origin = str_trim(rest);
	bool in_file = str_starts(origin, STR("/"));
	return path_resolve(in_file ? path_folder(path_folder(origin)) : str_from(path_absolute(".")),
	                    value);
}

/* The wrapper that cargo would have used, or null. */
static const char *
own_wrapper(const CargoCommand *command)
{
	const char *wrapper = getenv("RUSTC_WRAPPER");
	if (!wrapper)
		wrapper = configured_wrapper(command);
	else if (strchr(wrapper, '/'))
		wrapper = path_resolve(str_from(path_absolute(".")), str_from(wrapper));
	if (!is_compiler_cache(wrapper))
		return *wrapper ? format_text("%s", wrapper) : NULL;
	warn("building without %.*s, since a cached unit shows nothing of its cost",
	     STR_ARG(path_base(str_from(wrapper))));
	return NULL;
}

static const char *
find_program(const char *name)
{
	const char *path = strchr(name, '/') ? NULL : getenv("PATH");
	for (Str folders = str_from(path ? path : ""); folders.len;) {
		Str folder = str_cut(&folders, ':');
		const char *file = format_text("%.*s/%s", STR_ARG(folder), name);
		if (access(file, X_OK) == 0)
			return path_absolute(file);
	}
	return path_absolute(name);
}

/* Saves what cargo says of the workspace, and returns whether it has a build folder apart. */
static bool
save_metadata(const CargoCommand *command, const char *work)
{
	Words question = command_sibling(command, "metadata");
	WORDS_ADD(&question, "--no-deps", "--format-version=1", "--quiet");
	const char *manifest = option_value(command->after, "--manifest-path");
	if (manifest)
		WORDS_ADD(&question, "--manifest-path", manifest);
	Buf answer = {0};
	int status = process_read(question, STDERR_FILENO, &answer);
	if (status != 0)
		process_end_like(status);
	file_save(format_text("%s/metadata.json", work), buf_str(&answer));
	const Json *metadata = json_parse(buf_str(&answer), (Place){"cargo metadata", 1}, &arena);
	Str build = json_text(json_get(metadata, "build_directory"));
	return build.len && !str_equal(build, json_text(json_get(metadata, "target_directory")));
}

/* Cargo reads braces in this setting as templates, and quotes and backslashes as TOML. */
static const char *
build_folder_setting(const char *target)
{
	if (strpbrk(target, "{}\"\\"))
		die("%s: cargo cannot take this path as its build-dir; set CARGO_TARGET_DIR", target);
	return format_text("--config=build.build-dir=\"%s\"", target);
}

static const char *
make_work_folder(const char *path)
{
	folder_make(path, PRIVATE_FOLDER);
	if (folder_list(path).count)
		die("%s: the folder is not empty; a clean build needs a new one", path);
	const char *work = path_absolute(path);
	folder_make(format_text("%s/units", work), PRIVATE_FOLDER);
	return work;
}

/* Cargo writes to a pipe, so a terminal gets colour and progress only by asking. */
static void
keep_terminal_style(const CargoCommand *command, Words *options)
{
	if (!isatty(STDERR_FILENO) || ask_config(command, "json", "term").len)
		return;
	if (!getenv("NO_COLOR") && !getenv("CARGO_TERM_COLOR"))
		WORDS_ADD(options, "--config=term.color=\"always\"");
	if (!words_have(command->after, "-q") && !words_have(command->after, "--quiet"))
		WORDS_ADD(options, "--config=term.progress.when=\"always\"",
		          "--config=term.progress.width=72");
}

/* The user did not ask for the timings report, which goes with the work folder. */
static bool
is_for_user(void *unused, Str line)
{
	(void)unused;
	if (!str_find(line, STR(" report saved to ")) || !str_find(line, STR("cargo-timing")))
		return true;
	if (str_starts(line, ERASE_LINE))
		file_write(STDERR_FILENO, "stderr", ERASE_LINE);
	return false;
}

int
build_capture(const char *work, const char *self, Words arguments)
{
	const char *cargo = getenv("CARGO");
	CargoCommand command = command_parse(cargo && *cargo ? cargo : "cargo", arguments, ask_config);
	work = make_work_folder(work);
	const char *capture = format_text("%s/cargo", work);
	folder_make(capture, PRIVATE_FOLDER);
	capture_save(capture, command_words(&command, (Words){0}));

	/* Only the timings report tells how many jobs and cores cargo settled on. */
	const char *target = format_text("%s/target", work);
	Words options = {0};
	WORDS_ADD(&options, "--timings", "--target-dir", target);
	if (save_metadata(&command, work))
		WORDS_ADD(&options, build_folder_setting(target));
	keep_terminal_style(&command, &options);
	/* Under make's jobserver, that number would not be the limit. */
	static const char *const jobservers[] = {"CARGO_MAKEFLAGS", "MAKEFLAGS", "MFLAGS"};
	for (size_t i = 0; i < COUNT_OF(jobservers); i++)
		env_set(jobservers[i], NULL);
	wrap_prepare(work, find_program(self), own_wrapper(&command));

	int messages[2];
	pipe_open(messages);
	Stopwatch watch = stopwatch_start();
	pid_t child =
	    process_start(command_words(&command, options), (Streams){STDOUT_FILENO, messages[1]});
	tether_child(child);
	pipe_relay(messages, is_for_user, NULL);
	int status = process_wait(child);
	stopwatch_stop(&watch);
	if (status == 0)
		times_save(capture, &watch);
	return status;
}
