/* A self-profile as a list of events. An interval is written when it ends, so children come first.
 */
#ifndef PROFILE_PROFILE_H
#define PROFILE_PROFILE_H

#include "base/number.h"
#include "profile/strings.h"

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
} Profile;

Profile *profile_open(const char *path);
void profile_close(Profile *profile);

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

static inline void
profile_read_event(Profile *profile, size_t index, Event *event)
{
	const Nanos instant_mark = 0xffffffffffff;
	const Nanos integer_mark = 0xfffffffffffe;
	const Container *container = &profile->container;
	char scratch[MAX_RECORD_SIZE];
	uint64_t offset = STREAM_HEADER_SIZE + (uint64_t)index * container->event_size;
	const char *ids = stream_read(&container->events, offset, container->event_size, scratch);
	const char *words = ids + 2 * container->id_size;
	uint32_t high_halves = read_u32(words + 12);

	event->id = read_id(container, ids + container->id_size);
	event->kind = strings_label(&profile->strings, read_id(container, ids));
	event->label = strings_label(&profile->strings, event->id);
	event->thread = read_u32(words);
	event->start = (Nanos)(high_halves >> 16) << 32 | read_u32(words + 4);
	event->end = (Nanos)(high_halves & 0xffff) << 32 | read_u32(words + 8);
	event->payload = event->end == instant_mark   ? EVENT_INSTANT
	                 : event->end == integer_mark ? EVENT_INTEGER
	                                              : EVENT_INTERVAL;
	if (event->payload != EVENT_INTERVAL)
		event->end = event->start;
	else if (event->end < event->start)
		container_refuse(container, format_text("event %zu ends before it starts", index + 1));
}

#endif
