#include "read/profile/profile.h"

#include <stdlib.h>

/* The metadata looks like JSON, but its command has Rust's escapes, so it is only searched. */
static const char *
metadata_value(const char *metadata, const char *quoted_key)
{
	const char *key = strstr(metadata, quoted_key);
	return key ? key + strlen(quoted_key) : NULL;
}

void
refuse_other_counter(const Container *container, Str metadata)
{
	if (str_find(metadata, STR("\"name\": \"instructions")))
		die_at(container->place, "the profile counts instructions, not time; "
		                         "profile again without -Zself-profile-counter");
}

static void
read_metadata(Profile *profile)
{
	Str text = strings_text(&profile->strings, METADATA_STRING);
	char *metadata = format_text("%.*s", STR_ARG(text));
	const char *start = metadata_value(metadata, "\"start_time\":");
	const char *command = metadata_value(metadata, "\"cmd\":");
	profile->started_at = start ? strtoll(start, NULL, 10) : UNKNOWN;
	profile->command = format_text("%s", command ? command : "");
	free(metadata);
	refuse_other_counter(&profile->container, str_from(profile->command));
}

Profile *
profile_open(const char *path)
{
	Profile *profile = xcalloc(1, sizeof *profile);
	profile->container = container_open(path);
	const Container *container = &profile->container;
	profile->event_count =
	    (size_t)((container->events.size - STREAM_HEADER_SIZE) / container->event_size);
	strings_load(&profile->strings, container);
	read_metadata(profile);
	return profile;
}

void
profile_close(Profile *profile)
{
	strings_free(&profile->strings);
	container_close(&profile->container);
	free(profile->command);
	free(profile);
}

Profile *
profile_share(const Profile *profile)
{
	Profile *shared = xcalloc(1, sizeof *shared);
	*shared = *profile;
	shared->run.count = 0;
	shared->strings.memory = (StringMemory){0};
	return shared;
}

void
profile_unshare(Profile *shared)
{
	string_memory_free(&shared->strings.memory);
	free(shared);
}

void
profile_seek(Profile *profile, size_t index)
{
	const Stream *events = &profile->container.events;
	size_t size = profile->container.event_size;
	uint64_t offset = STREAM_HEADER_SIZE + (uint64_t)index * size;
	const Page *page = stream_page(events, offset);
	size_t before = (size_t)MIN(index, (offset - page->start) / size);
	size_t from_here = (size_t)((page->end - offset) / size);
	const char *bytes = stream_read(events, offset, size, profile->run.scratch);
	profile->run.bytes = from_here ? bytes - before * size : bytes;
	profile->run.first = from_here ? index - before : index;
	profile->run.count = from_here ? before + from_here : 1;
}

bool
profile_next_query(Profile *profile, size_t *index, uint32_t roles, Event *event)
{
	for (size_t at = *index; at < profile->event_count; at++) {
		const char *words = profile_words(profile, at);
		if (payload_in(words) != EVENT_INTERVAL ||
		    !has_role(profile, kind_in(profile, words), IS_QUERY))
			continue;
		if (roles == ANY_ROLE ||
		    has_role(profile, strings_label(&profile->strings, id_in(profile, words)), roles)) {
			decode_event(profile, words, event);
			*index = at + 1;
			return true;
		}
	}
	return false;
}
