#include "record/name_watch.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "read/profile/feed.h"
#include "record/process.h"
#include "record/profiles.h"

/* The last page of any profile comes early, and a stray long name or two cost little. */
enum { LOOK_EVERY_MS = 200, MOST_EARLY_PAGES = 3 };

struct NameWatch {
	const char *folder;
	pid_t child;
	pthread_t thread;
	int ending[2]; /* a pipe, closed to end the watch */
	bool has_stopped_it;
};

static bool
shows_long_names(Feed *feed, LongStrings *strings)
{
	PageTag tag;
	while (feed_read(feed))
		for (Str page; feed_next(feed, &tag, &page);)
			if (tag == PAGE_STRINGS)
				long_strings_note(strings, page);
	return strings->early_pages > MOST_EARLY_PAGES;
}

static void *
follow_profile(void *argument)
{
	NameWatch *watch = argument;
	Feed feed = {.fd = -1};
	LongStrings strings = {0};
	struct pollfd ending = {watch->ending[0], POLLIN, 0};
	while (!watch->has_stopped_it && poll(&ending, 1, LOOK_EVERY_MS) <= 0) {
		Words profiles = feed.fd < 0 ? profiles_find(watch->folder) : (Words){0};
		if (profiles.count)
			feed.fd = open(profiles.items[0], O_RDONLY | O_CLOEXEC);
		watch->has_stopped_it = feed.fd >= 0 && shows_long_names(&feed, &strings);
	}
	if (watch->has_stopped_it)
		tether_end_others(watch->child);
	close(feed.fd);
	return NULL;
}

NameWatch *
name_watch_start(const char *folder, pid_t child)
{
	NameWatch *watch = xcalloc(1, sizeof *watch);
	*watch = (NameWatch){.folder = folder, .child = child};
	pipe_open(watch->ending);
	watch->thread = thread_start(follow_profile, watch);
	return watch;
}

bool
name_watch_stop(NameWatch *watch)
{
	close(watch->ending[1]);
	thread_result(watch->thread);
	close(watch->ending[0]);
	return watch->has_stopped_it;
}
