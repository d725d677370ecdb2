#include "record/check.h"

#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/table/writer.h"
#include "read/profile/condense.h"
#include "read/rust/defpath.h"
#include "read/rust/type_text.h"
#include "record/profiles.h"
#include "record/rustc.h"

enum {
	/* Of one profile, and of all the others together: so they stay under 2 GB on disk. */
	MOST_PROFILE_MB = 900,
	/* Ordinary parser combinators reach a megabyte. Keys that pass this go on doubling. */
	MOST_KEY_MB = 8,
	LOOK_EVERY_MS = 100,
};

#define TOO_DEEP "its types are too deep for rustc to print"

typedef struct {
	const char *scratch;
	uint64_t most_bytes;
	Nanos deadline, next_look;
	pid_t child;
	int status;
	Feed feed;
	Condenser condenser;
} Check;

/* rustc names a profile after its crate and process, so the pipe gets that name before rustc
 * starts. */
static void
start_rustc(Check *check, Words command, Streams streams)
{
	const char *pipe = format_text("%s/pipe", check->scratch);
	if (mkfifo(pipe, 0600) != 0 ||
	    (check->feed.fd = open(pipe, O_RDONLY | O_NONBLOCK | O_CLOEXEC)) < 0)
		die_errno(pipe);
	/* The child keeps this end open, so that the pipe ends when it does. */
	int writer = open(pipe, O_WRONLY);
	check->child = process_fork(streams);
	if (check->child) {
		close(writer);
		return;
	}
	if (rename(pipe, format_text("%s/%s-%07ld.mm_profdata", check->scratch,
	                             option_value(command, "--crate-name"), (long)getpid())) != 0)
		die_errno(pipe);
	rustc_become(command, check->scratch);
}

static uint64_t
bytes_in(const char *folder)
{
	uint64_t bytes = 0;
	Words files = folder_list_all(folder);
	struct stat status;
	for (size_t i = 0; i < files.count; i++)
		if (str_find(path_base(str_from(files.items[i])), STR(".mm_profdata")) &&
		    stat(files.items[i], &status) == 0)
			bytes += (uint64_t)status.st_size;
	words_free(&files);
	return bytes;
}

/* The checks in the folders beside this one share a limit. Past it, only the largest goes on. */
static bool
must_wait(const Check *check, uint64_t own)
{
	Words folders =
	    folder_list_all(format_text("%.*s", STR_ARG(path_folder(str_from(check->scratch)))));
	uint64_t all = 0;
	uint64_t largest = 0;
	for (size_t i = 0; i < folders.count; i++) {
		uint64_t bytes =
		    strcmp(folders.items[i], check->scratch) == 0 ? own : bytes_in(folders.items[i]);
		all += bytes;
		largest = MAX(largest, bytes);
	}
	words_free(&folders);
	return own < largest && all > check->most_bytes;
}

/* Why the check cannot go on, or null. A wait for room is not counted against it. */
static const char *
find_excess(Check *check)
{
	if (check->condenser.long_strings.longest > (size_t)MOST_KEY_MB * MILLION)
		return TOO_DEEP;
	Nanos now = clock_now();
	if (now < check->next_look)
		return NULL;
	uint64_t own = bytes_in(check->scratch) + condenser_held_bytes(&check->condenser);
	while (must_wait(check, own))
		poll(NULL, 0, LOOK_EVERY_MS);
	check->deadline += clock_now() - now;
	check->next_look = clock_now() + (Nanos)LOOK_EVERY_MS * NANOS_PER_MS;
	if (own > check->most_bytes)
		return "its profile grew too large";
	return clock_now() > check->deadline ? "its check took too long" : NULL;
}

/* A process that a macro started may hold the pipe open, so it is rustc's own end that counts. */
static const char *
read_until_exit(Check *check)
{
	struct pollfd input = {check->feed.fd, POLLIN, 0};
	for (bool has_ended = false;;) {
		const char *excess = find_excess(check);
		if (excess && !has_ended) {
			tether_end_others(check->child);
			process_wait(check->child);
		}
		if (excess)
			return excess;
		if (feed_read(&check->feed))
			condense(&check->condenser, &check->feed);
		else if (has_ended)
			return check->status ? "rustc failed in its check" : NULL;
		else if (poll(&input, 1, LOOK_EVERY_MS) <= 0 || !(input.revents & POLLIN))
			has_ended = waitpid(check->child, &check->status, WNOHANG) == check->child;
	}
}

/* Under a wrapper that forks, rustc has another process id, and so writes an ordinary file. */
static void
condense_leftover(Check *check)
{
	Words profiles = profiles_find(check->scratch);
	struct stat status;
	for (size_t i = 0; i < profiles.count; i++) {
		if (check->feed.has_header || stat(profiles.items[i], &status) != 0 ||
		    !S_ISREG(status.st_mode))
			continue;
		check->feed = (Feed){.fd = open(profiles.items[i], O_RDONLY | O_CLOEXEC)};
		while (feed_read(&check->feed))
			condense(&check->condenser, &check->feed);
	}
}

/* The outermost item of this crate in a key; a type is written there without its crate. */
static void
put_deep_item(TableWriter *out, Str key)
{
	Buf path = {0};
	const char *local = str_find(key, STR("DefId(0:"));
	if (local)
		defpath_from_debug(&path, str_between(local, str_end(key)));
	type_next_path(&key); /* the page may start inside a word */
	while (!path.len && key.len) {
		Str type = type_next_path(&key);
		if (str_starts(key, STR("<")) && !defpath_is_standard(type))
			buf_add(&path, type);
	}
	put_text(out, defpath_item(buf_str(&path)));
}

static void
put_shortfall(const Check *check, const char *reason)
{
	Str long_key = buf_str(&check->condenser.long_strings.first);
	TableWriter out = writer_stdout();
	put_header(&out, "detail_reason,deep_item");
	put_field(&out, str_from(long_key.len && !check->status ? TOO_DEEP : reason));
	put_deep_item(&out, long_key);
	end_row(&out);
	writer_close(&out);
}

bool
check_with_keys(Words plain, Streams streams, const char *scratch, Nanos limit)
{
	const char *draft = format_text("%s/keys.mm_profdata.part", scratch);
	Check check = {
	    scratch, MIN((uint64_t)MOST_PROFILE_MB * MILLION, folder_free_space(scratch) / 3),
	    .deadline = clock_now() + limit, .condenser = {.fd = file_create(draft), .name = draft}};
	Words command = {0};
	words_add_range(&command, plain, 0, plain.count);
	WORDS_ADD(&command, format_text("-Zself-profile=%s", scratch),
	          "-Zself-profile-events=generic-activity,query-provider,query-cache-hit,query-keys",
	          "-Ztrim-diagnostic-paths=no"); /* without it, Rust 1.89 crashes on an atomic's key */
	/* Huge pages make rustc a tenth faster, and it is only the shares of its time that count here.
	 */
	if (!getenv("MALLOC_CONF"))
		env_set("MALLOC_CONF", "thp:always,metadata_thp:always");
	const char *shortfall = "no time was left for its check";
	if (limit) {
		tether_group();
		start_rustc(&check, command, streams);
		shortfall = read_until_exit(&check);
		condense_leftover(&check);
	}
	profiles_drop(scratch);
	if (shortfall) {
		unlink(draft);
		put_shortfall(&check, shortfall);
	} else if (rename(draft, format_text("%s/keys.mm_profdata", scratch)) != 0) {
		die_errno(draft);
	}
	return !shortfall;
}
