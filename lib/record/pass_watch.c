#include "record/pass_watch.h"

#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/folder.h"
#include "base/intern.h"
#include "read/profile/feed.h"
#include "record/process.h"
#include "record/profiles.h"

enum {
	LOOK_EVERY_MS = 200,
	/* The last page of any profile comes early, and a stray long name or two cost little. */
	MOST_EARLY_PAGES = 3,
	MOST_PROFILE_MB = 1800, /* some four minutes of LLVM's work */
};

struct PassWatch {
	const char *folder;
	pid_t child;
	pthread_t thread;
	int ending[2]; /* a pipe, closed to end the watch */
	bool has_stopped_it;
	Feed feed;
	LongStrings strings;
	uint64_t bytes, most_bytes;
	Buf last_events;
};

static bool
is_out_of_hand(PassWatch *watch)
{
	PageTag tag;
	while (feed_read(&watch->feed)) {
		for (Str page; feed_next(&watch->feed, &tag, &page);) {
			watch->bytes += page.len;
			if (tag == PAGE_STRINGS)
				long_strings_note(&watch->strings, page);
			else if (tag == PAGE_EVENTS && page.len % MAX_RECORD_SIZE == 0)
				buf_keep(&watch->last_events, page);
		}
	}
	return watch->strings.early_pages > MOST_EARLY_PAGES || watch->bytes > watch->most_bytes;
}

/*
 * Each thread but one held a token of cargo's jobserver, which the rest of the build would lack.
 * The last page of events shows the threads that were surely at work.
 */
static void
return_tokens(const PassWatch *watch)
{
	size_t id_size = id_size_for(read_u32(watch->feed.header + 4));
	size_t size = event_size_for(id_size);
	Interner threads = {0};
	for (Str rest = buf_str(&watch->last_events); rest.len >= size; rest = str_skip(rest, size))
		intern(&threads, (Str){rest.ptr + 2 * id_size, 4});
	const char *flags = getenv("CARGO_MAKEFLAGS");
	const char *write_end = flags ? strrchr(flags, ',') : NULL;
	for (size_t i = 1; write_end && i < intern_count(&threads); i++)
		file_write((int)strtol(write_end + 1, NULL, 10), "cargo's jobserver", STR("|"));
}

static void *
follow_profile(void *argument)
{
	PassWatch *watch = argument;
	struct pollfd ending = {watch->ending[0], POLLIN, 0};
	while (!watch->has_stopped_it && poll(&ending, 1, LOOK_EVERY_MS) <= 0) {
		Words profiles = watch->feed.fd < 0 ? profiles_find(watch->folder) : (Words){0};
		if (profiles.count)
			watch->feed.fd = open(profiles.items[0], O_RDONLY | O_CLOEXEC);
		watch->has_stopped_it = watch->feed.fd >= 0 && is_out_of_hand(watch);
	}
	if (watch->has_stopped_it) {
		tether_end_others(watch->child);
		return_tokens(watch);
	}
	return NULL;
}

PassWatch *
pass_watch_start(const char *folder, pid_t child)
{
	PassWatch *watch = xcalloc(1, sizeof *watch);
	*watch = (PassWatch){
	    folder, child, .feed = {.fd = -1},
	    .most_bytes = MIN((uint64_t)MOST_PROFILE_MB * MILLION, folder_free_space(folder) / 2)};
	pipe_open(watch->ending);
	watch->thread = thread_start(follow_profile, watch);
	return watch;
}

bool
pass_watch_stop(PassWatch *watch)
{
	close(watch->ending[1]);
	thread_result(watch->thread);
	close(watch->ending[0]);
	close(watch->feed.fd);
	return watch->has_stopped_it;
}
