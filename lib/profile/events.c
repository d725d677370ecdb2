#include "profile/events.h"

#include <stdlib.h>

#include "profile/context.h"

/* What the backward walk learns of each event, for the forward pass that prints it. */
typedef struct {
	Nanos *self_times;
	Id *contexts;
	uint8_t *phases;
} Findings;

static Findings
walk_events(Contexts *contexts)
{
	size_t count = contexts->profile->event_count;
	Findings found = {xcalloc(count, sizeof(Nanos)), xcalloc(count, sizeof(Id)), xcalloc(count, 1)};
	for (Walk walk = walk_start(contexts->profile); walk_next(&walk);) {
		contexts_mark(contexts, &walk);
		size_t index = walk.frame->index;
		found.contexts[index] = walk.frame->mark;
		found.phases[index] = (uint8_t)walk.frame->phase;
		found.self_times[index] = walk.frame->time;
		if (walk.parent)
			found.self_times[walk.parent->index] = walk.parent->unclaimed;
	}
	return found;
}

static void
put_times(TableWriter *out, const Event *event, Nanos self_time)
{
	bool is_interval = event->payload == EVENT_INTERVAL;
	bool is_integer = event->payload == EVENT_INTEGER;
	put_time(out, is_integer ? UNKNOWN : event->start);
	put_time(out, is_interval ? event->end - event->start : UNKNOWN);
	put_time(out, is_interval ? self_time : UNKNOWN);
	put_count(out, is_integer ? event->start : UNKNOWN);
}

void
put_events(Profile *profile, Str unit, TableWriter *out)
{
	Contexts contexts = {.profile = profile, .keys = keys_open(profile)};
	Findings found = walk_events(&contexts);
	Event event;
	for (size_t i = 0; i < profile->event_count; i++) {
		profile_read_event(profile, i, &event);
		Context context = context_of(&contexts, found.contexts[i]);
		if (unit.len)
			put_text(out, unit);
		put_count(out, event.thread);
		put_text(out, profile_label(profile, event.kind));
		put_text(out, profile_label(profile, event.label));
		put_text(out, event_args(profile, &event));
		put_times(out, &event, found.self_times[i]);
		put_field(out, str_from(PHASE_NAMES[found.phases[i]]));
		put_text(out, key_path(contexts.keys, context.owner));
		put_text(out, context_text(&contexts, context.cgu));
		end_row(out);
	}
	free(found.self_times);
	free(found.contexts);
	free(found.phases);
	contexts_free(&contexts);
}
