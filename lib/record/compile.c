#include "record/compile.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "read/cargo/depinfo.h"
#include "read/cargo/rustc.h"
#include "read/object/code.h"
#include "read/profile/groups.h"
#include "read/profile/keys.h"
#include "record/capture.h"
#include "record/choose.h"
#include "record/linking.h"
#include "record/pass_watch.h"
#include "record/profiles.h"
#include "record/replay.h"
#include "record/rustc.h"
#include "record/times.h"

#define ONLY_UNITS "only units were asked for"

typedef struct {
	Words command;
	const char *capture;
	bool wants_symbols;
	int attempts;
	RunFacts facts;
} Compilation;

/* One run of rustc. */
typedef struct {
	Compilation *compilation;
	ProfileLevel level;
	Stopwatch watch;
	pid_t child;
	int status;
	/* If set, rustc is stopped when this dep-info shows that the crate can tell it is unlocked. */
	const char *dep_info;
	bool saw_unlocking, had_costly_passes;
	Buf messages; /* held back, so that those of a run that is repeated do not come twice */
	Buf unused_externs;
	Linked linked;
} Attempt;

/* The warning names the dependency first, between backquotes. It was we who asked for it. */
static bool
note_unused_extern(Attempt *attempt, Str line)
{
	if (!str_find(line, STR("\"code\":{\"code\":\"unused_crate_dependencies\"")))
		return false;
	str_cut(&line, '`');
	Str name = str_cut(&line, '`');
	buf_printf(&attempt->unused_externs, "%.*s ", STR_ARG(name));
	return true;
}

/* Cargo starts a unit's dependents when it sees the rmeta notice, so that may not wait. */
static Str
sort_message(void *context, Str line)
{
	Attempt *attempt = context;
	if (str_ends(line, STR(",\"emit\":\"metadata\"}\n")) && !attempt->saw_unlocking) {
		attempt->watch.rmeta = clock_now();
		if (attempt->compilation->facts.first_rmeta)
			return STR("");
		attempt->compilation->facts.first_rmeta = attempt->watch.rmeta;
		return line;
	}
	if (attempt->dep_info && str_ends(line, STR(",\"emit\":\"dep-info\"}\n")) &&
	    depinfo_has_variable(attempt->dep_info, "RUSTC_BOOTSTRAP")) {
		tether_end_others(attempt->child);
		attempt->saw_unlocking = true;
	}
	if (!note_unused_extern(attempt, line))
		buf_add(&attempt->messages, line);
	return STR("");
}

static void
add_profiler(Words *command, const char *capture, ProfileLevel level)
{
	static const char *const events[] = {"generic-activity,function-args,llvm",
	                                     "generic-activity,function-args", "generic-activity"};
	if (level < COUNT_OF(events))
		WORDS_ADD(command, format_text("-Zself-profile=%s", capture),
		          format_text("-Zself-profile-events=%s", events[level]));
}

/*
 * A run must not find the cache of an earlier attempt, nor one that the user's flags put outside
 * the target folder: it would be too quick.
 */
static void
isolate_cache(Words *command, const Attempt *attempt)
{
	const Compilation *compilation = attempt->compilation;
	Words caches = option_values(*command, "-Cincremental");
	bool is_cargos = caches.count == 1 && str_ends(str_from(caches.items[0]), STR("/incremental"));
	if (caches.count && (compilation->attempts || !is_cargos))
		WORDS_ADD(command, format_text("-Cincremental=%s/incremental-%d", compilation->capture,
		                               compilation->attempts));
}

/* Clippy takes any --print for a mere question, and then does not lint. */
static bool
can_watch_linking(Words command, ProfileLevel level)
{
	for (size_t i = 0; i < rustc_program_count(command); i++)
		if (str_starts(path_base(str_from(command.items[i])), STR("clippy-driver")))
			return false;
	return level < PROFILE_NONE && needs_upstream(rustc_kind(command, (Words){0}));
}

static Words
profiled_command(Attempt *attempt)
{
	const Compilation *compilation = attempt->compilation;
	Words command = {0};
	words_add_range(&command, compilation->command, 0, compilation->command.count);
	isolate_cache(&command, attempt);
	if (attempt->level == PROFILE_UNTOUCHED)
		return command;
	Release release = rustc_release(command, format_text("%s/../..", compilation->capture));
	if (rustc_unlock(&command, release, compilation->wants_symbols))
		attempt->dep_info = rustc_output(command, "", ".d");
	add_profiler(&command, compilation->capture, attempt->level);
	if (!option_value(command, "--cap-lints"))
		WORDS_ADD(&command, "--force-warn=unused-crate-dependencies");
	return command;
}

static Attempt
try_compiling(Compilation *compilation, ProfileLevel level)
{
	Attempt attempt = {compilation, level, .status = 0};
	const char *capture = compilation->capture;
	const char *own_bootstrap = env_copy("RUSTC_BOOTSTRAP");
	Words command = profiled_command(&attempt);
	LinkWatch *link = can_watch_linking(command, level)
	                      ? linking_watch(&command, capture, compilation->wants_symbols)
	                      : NULL;
	int messages[2];
	pipe_open(messages);
	profiles_drop(capture);
	attempt.watch = stopwatch_start();
	attempt.child = rustc_start(command, (Streams){STDOUT_FILENO, messages[1]}, capture);
	close(messages[1]);
	PassWatch *passes = level == PROFILE_PASSES ? pass_watch_start(capture, attempt.child) : NULL;
	pipe_relay(&(Relay){messages[0], STDERR_FILENO, sort_message, &attempt});
	attempt.had_costly_passes = passes && pass_watch_stop(passes);
	attempt.status = process_wait(attempt.child);
	stopwatch_stop(&attempt.watch);
	attempt.linked = link ? linking_result(link) : (Linked){0};
	env_set("RUSTC_BOOTSTRAP", own_bootstrap);
	if (!compilation->attempts++)
		compilation->facts.first_start = attempt.watch.start;
	return attempt;
}

/* Someone else wants it to end. */
static bool
was_killed(int status)
{
	return WIFSIGNALED(status) && (WTERMSIG(status) == SIGKILL || WTERMSIG(status) == SIGTERM ||
	                               WTERMSIG(status) == SIGINT || WTERMSIG(status) == SIGHUP);
}

/* The level to try after ATTEMPT; the same if it is the last. Dependents may have read its rmeta.
 */
static ProfileLevel
next_level(const Attempt *attempt)
{
	RunFacts *facts = &attempt->compilation->facts;
	if (attempt->saw_unlocking) {
		facts->reason = "it reads RUSTC_BOOTSTRAP, which the profiler needs";
		return PROFILE_UNTOUCHED;
	}
	if (attempt->status && attempt->had_costly_passes)
		return PROFILE_CODE;
	if (!attempt->status || was_killed(attempt->status))
		return attempt->level;
	facts->reason = "rustc failed under the profiler";
	bool has_crashed = !WIFEXITED(attempt->status) || WEXITSTATUS(attempt->status) != 1;
	if (has_crashed && attempt->level < PROFILE_STAGES)
		return PROFILE_STAGES;
	return facts->first_rmeta ? MAX(PROFILE_NONE, attempt->level) : PROFILE_UNTOUCHED;
}

/* The unit keeps the times that it took, and gets its stages from a replay. */
static void
replace_lost_profile(Attempt *attempt)
{
	const char *capture = attempt->compilation->capture;
	Replay replay = {.capture = capture, .scratch = capture};
	if (attempt->compilation->wants_symbols)
		WORDS_ADD(&replay.flags, "-Csymbol-mangling-version=v0");
	add_profiler(&replay.flags, capture, attempt->level);
	profiles_drop(capture);
	attempt->watch.unix_start = clock_unix();
	if (replay_run(&replay) != 0 || !profiles_are_whole(capture))
		profiles_drop(capture);
}

static Str
crate_id_of(Profile *profile)
{
	Keys *keys = keys_open(profile);
	CrateId id = keys->id;
	return id.hash.len ? str_from(format_text("%.*s[%.*s]", STR_ARG(id.name), STR_ARG(id.hash)))
	                   : STR("");
}

static void
save_costs(const char *capture, Profile *profile)
{
	static const Grouping columns[] = {BY_PHASE, BY_STAGE,   BY_OWNER,    BY_CGU,
	                                   BY_TASK,  BY_SUBJECT, BY_FUNCTION, BY_SHARED};
	Groups groups = {.needs_no_query_keys = true};
	for (size_t i = 0; i < COUNT_OF(columns); i++)
		VEC_PUSH(groups.columns, columns[i]);
	groups_add(&groups, profile);
	TableWriter out = writer_create(format_text("%s/costs.tsv", capture));
	put_groups(&groups, STR(""), &out);
	writer_close(&out);
}

/* A library's objects stay in its rlib, and are read only if the second pass takes it. */
static void
save_code(const Attempt *attempt)
{
	const Compilation *compilation = attempt->compilation;
	const char *rlib = rustc_output(compilation->command, "lib", ".rlib");
	capture_link(compilation->capture, "dep-info.d", rustc_output(compilation->command, "", ".d"));
	capture_link(compilation->capture, "cwd", path_absolute("."));
	if (access(rlib, F_OK) == 0) {
		capture_link(compilation->capture, "code.rlib", rlib);
		return;
	}
	TableWriter out = writer_create(format_text("%s/code.tsv", compilation->capture));
	put_header(&out, CODE_COLUMNS);
	put_code(attempt->linked.objects, STR(""), &out);
	writer_close(&out);
}

static void
save_capture(Attempt *attempt)
{
	Compilation *compilation = attempt->compilation;
	RunFacts *facts = &compilation->facts;
	if (!profiles_are_whole(compilation->capture))
		replace_lost_profile(attempt);
	Words profiles = profiles_find(compilation->capture);
	Stages stages;
	if (profiles.count) {
		Profile *profile = profile_open(VEC_LAST(profiles));
		stages = read_stages(profile);
		facts->stages = &stages;
		if (!facts->reason)
			facts->reason = compilation->wants_symbols ? NOT_CHOSEN : ONLY_UNITS;
		if (attempt->level <= PROFILE_CODE) {
			save_costs(compilation->capture, profile);
			save_code(attempt);
			facts->crate_id = crate_id_of(profile);
		}
		profile_close(profile);
	} else if (!facts->reason) {
		facts->reason = "rustc left no profile, or a wrapper answered from a cache";
	}
	facts->linker = attempt->linked.linker;
	facts->unused_externs = buf_str(&attempt->unused_externs);
	profiles_drop(compilation->capture);
	times_save(compilation->capture, &attempt->watch, facts);
}

int
compile_unit(Words command, const char *capture, ProfileLevel level)
{
	Compilation compilation = {command, capture, .wants_symbols = level <= PROFILE_CODE};
	if (level == PROFILE_UNTOUCHED)
		compilation.facts.reason = ONLY_UNITS;
	Attempt attempt = try_compiling(&compilation, level);
	while ((level = next_level(&attempt)) != attempt.level)
		attempt = try_compiling(&compilation, level);
	/* Nothing tells which of its stages a pause fell in. */
	if (attempt.status == 0 && attempt.watch.paused)
		attempt = try_compiling(&compilation, level);
	file_write(STDERR_FILENO, "stderr", buf_str(&attempt.messages));
	if (attempt.status == 0)
		save_capture(&attempt);
	else
		profiles_drop(capture);
	return attempt.status;
}
