#include "profile/profile.h"

#include <stdlib.h>

/* The metadata looks like JSON, but its command has Rust's escapes, so it is only searched. */
static const char *
metadata_value(const char *metadata, const char *quoted_key)
{
	const char *key = strstr(metadata, quoted_key);
	return key ? key + strlen(quoted_key) : NULL;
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
	if (strstr(profile->command, "\"name\": \"instructions"))
		die_at(profile->container.place, "the profile counts instructions, not time; "
		                                 "profile again without -Zself-profile-counter");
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
