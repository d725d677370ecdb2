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
#include "record/site.h"
#include "record/times.h"
#include "record/wrap.h"

/* What cargo sends to take its progress bar away. */
#define ERASE_LINE STR("\x1b[K")

/* Less than any build takes, even a check: refusing one that would fit is worse than failing later.
 */
enum { LEAST_FREE_MB = 50, LEAST_MB_PER_UNIT = 1 };

typedef struct {
	const BuildSite *site;
	Buf line;
} Translator;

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
	folder_make(work, PRIVATE_FOLDER);
	if (!*copy_tree_of(work) && folder_list(work).count)
		die("%s: the folder is not empty; a clean build needs a new one", build->work);
	capture_clear(work);
	capture_save(format_text("%s/cargo", work), command_words(&command, (Words){0}));

	BuildSite site = site_enter(work, &command);
	Words options = site_options(&site, "");
	check_free_space(&site, cargo_save_unit_graph(&command, options,
	                                              format_text("%s/unit-graph.json", site.work)));

	/* Only the timings report tells how many jobs and cores cargo settled on. */
	WORDS_ADD(&options, "--timings");
	keep_terminal_style(&command, &options);
	if (site.left_out)
		warn("building without %s, since a cached unit shows nothing of its cost", site.left_out);
	wrap_choose(site.work,
	            build->wants_symbols ? add_members(build->packages, site.metadata) : (StrList){0});
	wrap_prepare(site.work, self ? self : path_absolute(build->self), site.wrapper);
	return run_cargo(&site, command_words(&command, options));
}
