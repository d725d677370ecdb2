#include "read/profile/events.h"

#include <stdlib.h>

#include "base/chunks.h"
#include "base/thread.h"
#include "read/profile/context.h"

enum { CHUNK_EVENTS = 4096, WARM_EVENTS = 32 };

/* What the backward walk learns of each event, for the forward pass that prints it. */
typedef struct {
	Nanos *self_times;
	Id *contexts;
	uint8_t *phases;
} EventFacts;

static EventFacts
walk_events(Contexts *contexts)
{
	size_t count = contexts->profile->event_count;
	EventFacts found = {xcalloc(count, sizeof(Nanos)), xcalloc(count, sizeof(Id)),
	                    xcalloc(count, 1)};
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
put_timing(TableWriter *out, const Event *event, Nanos self_time)
{
	bool is_interval = event->payload == EVENT_INTERVAL;
	bool is_integer = event->payload == EVENT_INTEGER;
	put_time(out, is_integer ? UNKNOWN : event->start);
	put_time(out, is_interval ? event->end - event->start : UNKNOWN);
	put_time(out, is_interval ? self_time : UNKNOWN);
	put_count(out, is_integer ? event->start : UNKNOWN);
}

/* One thread's view. */
typedef struct {
	Profile *profile;
	const Contexts *contexts;
	const EventFacts *found;
	Str unit;
	TableWriter rows;
	char apart[128]; /* so that no two threads write to one cache line */
} EventPrinter;

static void
put_event(EventPrinter *printer, size_t index)
{
	Profile *profile = printer->profile;
	TableWriter *out = &printer->rows;
	Context context = context_of(printer->contexts, printer->found->contexts[index]);
	Event event;
	decode_event(profile, profile_words(profile, index), &event);
	if (printer->unit.len)
		put_text(out, printer->unit);
	put_count(out, event.thread);
	put_text(out, profile_label(profile, event.kind));
	put_text(out, profile_label(profile, event.label));
	put_text(out, event_args(profile, &event));
	put_timing(out, &event, printer->found->self_times[index]);
	put_field(out, str_from(PHASE_NAMES[printer->found->phases[index]]));
	put_text(out, key_path(printer->contexts->keys, context.owner));
	put_text(out, context_text(printer->contexts, context.cgu));
	end_row(out);
}

static Str
print_chunk(void *state, size_t chunk)
{
	EventPrinter *printer = state;
	Profile *profile = printer->profile;
	printer->rows.pending.len = 0;
	size_t end = MIN((chunk + 1) * CHUNK_EVENTS, profile->event_count);
	for (size_t first = chunk * CHUNK_EVENTS; first < end; first += WARM_EVENTS) {
		StringId ids[WARM_EVENTS];
		size_t count = MIN(WARM_EVENTS, end - first);
		for (size_t i = 0; i < count; i++)
			ids[i] = id_in(profile, profile_words(profile, first + i));
		strings_warm(&profile->strings, ids, count);
		for (size_t i = 0; i < count; i++)
			put_event(printer, first + i);
	}
	return buf_str(&printer->rows.pending);
}

static void
print_events(const Contexts *contexts, const EventFacts *found, Str unit, TableWriter *out)
{
	EventPrinter printers[CHUNK_THREADS];
	void *states[CHUNK_THREADS];
	for (size_t i = 0; i < CHUNK_THREADS; i++) {
		printers[i] = (EventPrinter){.profile = profile_share(contexts->profile),
		                             .contexts = contexts,
		                             .found = found,
		                             .unit = unit};
		states[i] = &printers[i];
	}
	size_t chunks = (contexts->profile->event_count + CHUNK_EVENTS - 1) / CHUNK_EVENTS;
	writer_flush(out);
	write_chunks(out->fd, out->name, chunks, print_chunk, states);
	for (size_t i = 0; i < CHUNK_THREADS; i++) {
		profile_unshare(printers[i].profile);
		free(printers[i].rows.pending.ptr);
	}
}

/* Only the printing needs them, so another thread finds them during the walk. */
static void *
find_all_args(void *reader)
{
	return strings_find_all_args(&((Profile *)reader)->strings);
}

void
put_events(Profile *profile, Str unit, TableWriter *out)
{
	Profile *reader = profile_share(profile);
	bool is_large = profile->event_count > CHUNK_EVENTS;
	pthread_t thread = is_large ? thread_start(find_all_args, reader) : pthread_self();
	Contexts contexts = {.profile = profile, .keys = keys_open(profile)};
	contexts.keys->skips_foreign_paths = true;
	keys_read_all(contexts.keys);
	EventFacts found = walk_events(&contexts);
	profile->strings.virtual_args = is_large ? thread_result(thread) : NULL;
	print_events(&contexts, &found, unit, out);
	free(found.self_times);
	free(found.contexts);
	free(found.phases);
	contexts_free(&contexts);
	profile_unshare(reader);
}
