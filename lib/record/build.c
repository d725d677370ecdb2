#include "record/build.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text/human.h"
#include "record/capture.h"
#include "record/cargo.h"
#include "record/copy/copy.h"
#include "record/process.h"
#include "record/times.h"
#include "record/wrap.h"

/* What cargo sends to take its progress bar away. */
#define ERASE_LINE STR("\x1b[K")

/* Less than any build takes, even a check: refusing one that would fit is worse than failing later.
 */
enum { LEAST_FREE_MB = 50, LEAST_MB_PER_UNIT = 1 };

/* Where the build runs. Without a private copy the tree is empty. */
typedef struct {
	const char *work, *tree, *target;
	Str own_target; /* the user's */
} BuildSite;

typedef struct {
	const BuildSite *site;
	Buf line;
} Translator;

/* The wrapper that cargo would have used, or null. */
static const char *
own_wrapper(const CargoCommand *command)
{
	const char *wrapper = getenv("RUSTC_WRAPPER");
	if (!wrapper)
		wrapper = cargo_path_setting(command, "build.rustc-wrapper");
	else if (strchr(wrapper, '/'))
		wrapper = path_resolve(str_from(path_absolute(".")), str_from(wrapper));
	if (!wrapper || !is_compiler_cache(wrapper))
		return wrapper && *wrapper ? format_text("%s", wrapper) : NULL;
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

/* A folder that holds a private copy may be built in again. Its captures are then the new build's.
 */
static BuildSite
make_work_folder(const char *path, const char *shown)
{
	folder_make(path, PRIVATE_FOLDER);
	BuildSite site = {.work = path_absolute(path), .tree = copy_tree_of(path)};
	if (!*site.tree && folder_list(path).count)
		die("%s: the folder is not empty; a clean build needs a new one", shown);
	static const char *const folders[] = {"units", "cargo"};
	for (size_t i = 0; i < COUNT_OF(folders); i++) {
		const char *folder = format_text("%s/%s", site.work, folders[i]);
		folder_remove(folder);
		folder_make(folder, PRIVATE_FOLDER);
	}
	site.target = format_text("%s/target", site.work);
	return site;
}

/* Moves this process, and the manifest that COMMAND names, into the copy. */
static void
enter_copy(const BuildSite *site, CargoCommand *command)
{
	cargo_keep_toolchain();
	const char *here = path_absolute(".");
	if (command->manifest)
		command->manifest = format_text("%s%s", site->tree,
		                                path_resolve(str_from(here), str_from(command->manifest)));
	const char *folder = format_text("%s%s", site->tree, here);
	if (chdir(folder) != 0)
		die_errno(folder);
	env_set("PWD", folder);
}

static const char *
path_setting(const char *key, const char *path)
{
	if (strpbrk(path, "\"\\") || (strpbrk(path, "{}") && !str_starts(str_from(path), STR("{"))))
		die("%s: cargo cannot take this path as its %s; set CARGO_TARGET_DIR", path, key);
	return format_text("--config=%s=\"%s\"", key, path);
}

/* Cargo may write the lock file, so one that was moved by the user's setting gets a copy. */
static const char *
private_lock_file(const BuildSite *site, const char *path)
{
	const char *copy = format_text("%s/Cargo.lock", site->work);
	if (access(path, F_OK) == 0 && access(copy, F_OK) != 0)
		file_save(copy, file_map(path));
	return copy;
}

/* Overrides every setting that says where cargo writes. */
static Words
redirect_outputs(const BuildSite *site, const CargoCommand *command, const Json *metadata)
{
	Words options = {0};
	WORDS_ADD(&options, "--target-dir", site->target);
	if (json_get(metadata, "build_directory"))
		WORDS_ADD(&options,
		          path_setting("build.build-dir",
		                       *site->tree ? "{workspace-root}/" COPY_TARGET : site->target));
	if (cargo_path_setting(command, "build.artifact-dir"))
		WORDS_ADD(&options,
		          path_setting("build.artifact-dir", format_text("%s/artifacts", site->work)));
	const char *lock = option_value(command->after, "--lockfile-path");
	if (lock && *site->tree)
		WORDS_ADD(&options, "--lockfile-path", private_lock_file(site, lock));
	else if (*site->tree && (lock = cargo_path_setting(command, "resolver.lockfile-path")))
		WORDS_ADD(&options, path_setting("resolver.lockfile-path", private_lock_file(site, lock)));
	/* A cargo that a build script starts would otherwise build in the user's folder. */
	if (!path_lies_in(site->own_target, json_text(json_need(metadata, "workspace_root"))) ||
	    getenv("CARGO_TARGET_DIR"))
		env_set("CARGO_TARGET_DIR", site->target);
	return options;
}

static void
check_free_space(const BuildSite *site, size_t units)
{
	uint64_t needed = LEAST_FREE_MB + LEAST_MB_PER_UNIT * (uint64_t)units;
	uint64_t spare = folder_free_space(site->work) / MILLION;
	if (spare < needed && !has_file(site->work, "target/.rustc_info.json"))
		die("%s: %llu MB are free, and this build needs at least %llu; make room, or set "
		    "CARGO_TARGET_DIR to another disk",
		    site->work, (unsigned long long)spare, (unsigned long long)needed);
}

/* Cargo writes to a pipe, so a terminal gets colour and progress only by asking. */
static void
keep_terminal_style(const CargoCommand *command, Words *options)
{
	if (!isatty(STDERR_FILENO) || cargo_setting(command, "json", "term").len)
		return;
	if (!getenv("NO_COLOR") && !getenv("CARGO_TERM_COLOR"))
		WORDS_ADD(options, "--config=term.color=\"always\"");
	if (!words_have(command->after, "-q") && !words_have(command->after, "--quiet"))
		WORDS_ADD(options, "--config=term.progress.when=\"always\"",
		          "--config=term.progress.width=72");
}

/* Gives paths in the copy as the user's own, and drops the notice of a report that goes with it. */
static Str
translate(void *context, Str line)
{
	Translator *translator = context;
	const BuildSite *site = translator->site;
	if (str_find(line, STR(" report saved to ")) && str_find(line, STR("cargo-timing")))
		return str_starts(line, ERASE_LINE) ? ERASE_LINE : STR("");
	translator->line.len = 0;
	for (const char *at; *site->tree && (at = str_find(line, str_from(site->tree)));) {
		buf_add(&translator->line, str_between(line.ptr, at));
		line = str_between(at, str_end(line));
		if (str_eat(&line, str_from(site->target)))
			buf_add(&translator->line, copy_original(site->tree, site->own_target));
		else
			str_eat(&line, str_from(site->tree));
	}
	buf_add(&translator->line, line);
	return buf_str(&translator->line);
}

static void *
relay_in_thread(void *relay)
{
	pipe_relay(relay);
	return NULL;
}

static int
run_cargo(const BuildSite *site, Words command)
{
	int output[2];
	int messages[2];
	pipe_open(output);
	pipe_open(messages);
	Stopwatch watch = stopwatch_start();
	pid_t child = process_start(command, (Streams){output[1], messages[1]});
	close(output[1]);
	close(messages[1]);
	tether_child(child);
	Relay of_output = {output[0], STDOUT_FILENO, translate, &(Translator){.site = site}};
	pthread_t thread = thread_start(relay_in_thread, &of_output);
	pipe_relay(&(Relay){messages[0], STDERR_FILENO, translate, &(Translator){.site = site}});
	thread_result(thread);
	int status = process_wait(child);
	stopwatch_stop(&watch);
	if (status == 0 && watch.paused)
		warn("the build stood still for %s, which is left out of its times",
		     duration_text(watch.paused));
	if (status == 0)
		times_save(format_text("%s/cargo", site->work), &watch, &(RunFacts){0});
	return status;
}

static StrList
add_members(StrList packages, const Json *metadata)
{
	for (const Json *member = json_elements(json_need(metadata, "packages")); member;
	     member = member->next)
		VEC_PUSH(packages,
		         str_from(format_text("%.*s@%.*s", STR_ARG(json_text(json_need(member, "name"))),
		                              STR_ARG(json_text(json_need(member, "version"))))));
	return packages;
}

int
build_capture(const TimedBuild *build)
{
	const char *self = find_program(build->self);
	const char *work = path_resolve(str_from(path_absolute(".")), str_from(build->work));
	CargoCommand command = cargo_command(build->arguments);
	command_check(&command);
	BuildSite site = make_work_folder(work, build->work);
	capture_save(format_text("%s/cargo", site.work), command_words(&command, (Words){0}));
	if (*site.tree)
		enter_copy(&site, &command);

	const Json *metadata = cargo_metadata(&command, format_text("%s/metadata.json", site.work));
	site.own_target = json_text(json_need(metadata, "target_directory"));
	if (*site.tree)
		site.target = format_text("%.*s/" COPY_TARGET,
		                          STR_ARG(json_text(json_need(metadata, "workspace_root"))));
	Words options = redirect_outputs(&site, &command, metadata);
	if (*site.tree)
		option_remove(&command.after, "--lockfile-path");
	check_free_space(&site, cargo_save_unit_graph(&command, options,
	                                              format_text("%s/unit-graph.json", site.work)));

	/* Only the timings report tells how many jobs and cores cargo settled on. */
	WORDS_ADD(&options, "--timings");
	keep_terminal_style(&command, &options);
	/* Under make's jobserver, that number would not be the limit. */
	static const char *const jobservers[] = {"CARGO_MAKEFLAGS", "MAKEFLAGS", "MFLAGS"};
	for (size_t i = 0; i < COUNT_OF(jobservers); i++)
		env_set(jobservers[i], NULL);
	wrap_prepare(site.work, self, own_wrapper(&command),
	             build->wants_symbols ? add_members(build->packages, metadata) : (StrList){0});
	return run_cargo(&site, command_words(&command, options));
}
