/*
 * A self-profile as a list of events. An interval is written when it ends, so children come first.
 */
#ifndef PROFILE_PROFILE_H
#define PROFILE_PROFILE_H

#include "base/number.h"
#include "read/profile/strings.h"

typedef enum { EVENT_INTERVAL, EVENT_INSTANT, EVENT_INTEGER } Payload;

typedef struct {
	StringId id;
	Nanos start; /* since the profile began; for an integer event, its value */
	Nanos end;   /* the start again, unless it is an interval */
	Id kind, label;
	uint32_t thread;
	Payload payload;
} Event;

typedef struct {
	Container container;
	Strings strings;
	size_t event_count;
	Nanos started_at; /* Unix time, or UNKNOWN */
	char *command;    /* rustc's arguments, joined by spaces */
	struct {
		const char *bytes;
		size_t first, count;
		char scratch[MAX_RECORD_SIZE];
	} run; /* the events that lie in a row around the one last read */
} Profile;

/* Refuses a profile whose METADATA, or text that holds it, names a counter other than time. */
void refuse_other_counter(const Container *container, Str metadata);

Profile *profile_open(const char *path);
void profile_close(Profile *profile);

/* A reader of the same profile for another thread. It may read events once all have been read. */
Profile *profile_share(const Profile *profile);
void profile_unshare(Profile *shared);

static inline Meaning
profile_meaning(const Profile *profile, Id label)
{
	return profile->strings.meanings.items[label];
}

static inline bool
has_role(const Profile *profile, Id label, uint32_t roles)
{
	return (profile_meaning(profile, label).roles & roles) != 0;
}

static inline Str
profile_label(const Profile *profile, Id label)
{
	return intern_key(&profile->strings.labels, label);
}

void profile_seek(Profile *profile, size_t index);

/* The four words of an event after its two ids: the thread, and the halves of two 48-bit times. */
static inline const char *
profile_words(Profile *profile, size_t index)
{
	if (index - profile->run.first >= profile->run.count)
		profile_seek(profile, index);
	size_t size = profile->container.event_size;
	return profile->run.bytes + (index - profile->run.first + 1) * size - 16;
}

static inline Nanos
start_in(const char *words)
{
	return (Nanos)(read_u32(words + 12) >> 16) << 32 | read_u32(words + 4);
}

static inline Nanos
end_in(const char *words)
{
	return (Nanos)(read_u32(words + 12) & 0xffff) << 32 | read_u32(words + 8);
}

static inline Payload
payload_in(const char *words)
{
	Nanos end = end_in(words);
	return end == 0xffffffffffff   ? EVENT_INSTANT
	       : end == 0xfffffffffffe ? EVENT_INTEGER
	                               : EVENT_INTERVAL;
}

static inline Id
kind_in(Profile *profile, const char *words)
{
	const Container *container = &profile->container;
	return strings_label(&profile->strings, read_id(container, words - 2 * container->id_size));
}

static inline StringId
id_in(const Profile *profile, const char *words)
{
	return read_id(&profile->container, words - profile->container.id_size);
}

static inline void
decode_event(Profile *profile, const char *words, Event *event)
{
	event->id = id_in(profile, words);
	event->kind = kind_in(profile, words);
	event->label = strings_label(&profile->strings, event->id);
	event->thread = read_u32(words);
	event->payload = payload_in(words);
	event->start = start_in(words);
	event->end = event->payload == EVENT_INTERVAL ? end_in(words) : event->start;
}

enum { ANY_ROLE = 0 };

/*
 * Reads on from *INDEX to the next query that ran and whose label has one of ROLES, and steps past
 * it.
 */
bool profile_next_query(Profile *profile, size_t *index, uint32_t roles, Event *event);

#endif
