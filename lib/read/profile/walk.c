#include "read/profile/walk.h"

#include <stdlib.h>

Walk
walk_start(Profile *profile)
{
	return (Walk){
	    .profile = profile,
	    .unread = profile->event_count,
	    .hits_end = profile->container.hits.size,
	    .printed_mono_items = strstr(profile->command, "print-mono-items") != NULL,
	};
}

static void
switch_thread(Walk *walk, uint32_t thread)
{
	Id id = intern(&walk->threads, KEY_OF(thread));
	if (id == walk->stacks.count)
		VEC_PUSH(walk->stacks, (FrameStack){0});
	walk->stack = &walk->stacks.items[id];
	walk->thread = thread;
}

/* Leaves on the stack only what encloses the span. */
static inline void
pop_to_parent(Walk *walk, Nanos start, Nanos end)
{
	FrameStack *stack = walk->stack;
	for (; stack->count; stack->count--) {
		const Event *top = &VEC_LAST(*stack).event;
		if (top->start <= start && end <= top->end)
			return;
		walk->overlaps += top->start < end && start < top->end;
	}
}

static Phase
first_given(uint8_t of_kind, uint8_t of_label, Phase around)
{
	return of_kind ? (Phase)of_kind : of_label ? (Phase)of_label : around;
}

static void
set_phases(const Walk *walk, Frame *frame)
{
	Meaning kind = profile_meaning(walk->profile, frame->event.kind);
	Meaning label = profile_meaning(walk->profile, frame->event.label);
	Phase around = walk->parent ? walk->parent->inner_phase : PHASE_FRONTEND;
	/* The mono items are printed by the query that collects them, outside its two activities. */
	bool is_printing =
	    walk->parent && walk->parent->phase == PHASE_PROFILER && (kind.roles & IS_QUERY);
	if (around == PHASE_PROFILER || is_printing || frame->event.payload == EVENT_INTEGER) {
		frame->phase = frame->inner_phase = PHASE_PROFILER;
		return;
	}
	if (around == PHASE_METADATA && ((kind.roles | label.roles) & IS_QUERY))
		around = PHASE_FRONTEND;
	frame->phase = first_given(kind.phase, label.phase, around);
	frame->inner_phase = first_given(kind.inner_phase, label.inner_phase, around);
	if ((label.roles & PRINTS_MONO_ITEMS) && walk->printed_mono_items)
		frame->phase = PHASE_PROFILER;
}

/* A rebuild loads some results after naming its queries, so only a query without a name is a sign.
 */
static bool
is_unnamed(const Walk *walk, const Frame *frame)
{
	return frame->event.label == UNKNOWN_LABEL && frame->phase != PHASE_PROFILER &&
	       has_role(walk->profile, frame->event.kind, IS_QUERY);
}

/* Where siblings overlap, the parent runs out of time to give rather than going negative. */
static void
claim_time(Walk *walk, Frame *frame)
{
	Frame *parent = walk->parent;
	frame->time = frame->event.end - frame->event.start;
	if (parent) {
		frame->time = MIN(frame->time, parent->unclaimed);
		parent->unclaimed -= frame->time;
		walk->unnamed -= is_unnamed(walk, parent) ? frame->time : 0;
	} else if (frame->time > INT64_MAX / 2 - walk->total) {
		container_refuse(&walk->profile->container, "its events last for centuries");
	} else {
		walk->total += frame->time;
	}
	frame->unclaimed = frame->time;
	walk->unnamed += is_unnamed(walk, frame) ? frame->time : 0;
}

void
warn_of_flaws(const char *file, Nanos unnamed, Nanos total, size_t overlaps)
{
	if (unnamed > total / 100)
		warn("%s: warning: %.0f%% of the time is in events without a name; "
		     "rustc names its queries last, so the compilation probably failed",
		     file, 100.0 * (double)unnamed / (double)total);
	if (overlaps)
		warn("%s: warning: events overlap without nesting (%zu of them), so self times are inexact",
		     file, overlaps);
}

static void
finish(Walk *walk)
{
	warn_of_flaws(walk->profile->container.place.file, walk->unnamed, walk->total, walk->overlaps);
	for (size_t i = 0; i < walk->stacks.count; i++)
		free(walk->stacks.items[i].items);
	free(walk->stacks.items);
	intern_free(&walk->threads);
}

/* Moves to the next event that the caller wants, and returns its words; null after the first. */
static inline const char *
advance(Walk *walk)
{
	while (walk->unread) {
		const char *words = profile_words(walk->profile, --walk->unread);
		if (!walk->stack || read_u32(words) != walk->thread)
			switch_thread(walk, read_u32(words));
		Payload payload = payload_in(words);
		if (payload != EVENT_INTEGER)
			pop_to_parent(walk, start_in(words),
			              payload == EVENT_INTERVAL ? end_in(words) : start_in(words));
		if (payload == EVENT_INTERVAL || !walk->skips_unmarked_instants ||
		    (payload == EVENT_INSTANT && walk->stack->count &&
		     VEC_LAST(*walk->stack).mark != NO_ID))
			return words;
	}
	return NULL;
}

/* Reads the last unread pair of numbers among the condensed hits. */
static inline void
peek_hit(const Walk *walk, uint32_t *first, uint32_t *second)
{
	char scratch[HIT_SIZE];
	const char *bytes =
	    stream_read(&walk->profile->container.hits, walk->hits_end - HIT_SIZE, HIT_SIZE, scratch);
	*first = read_u32(bytes);
	*second = read_u32(bytes + 4);
}

/* Finds the condensed hits of the interval that was read last. By now the caller has marked it. */
static void
find_hits(Walk *walk)
{
	uint32_t index;
	uint32_t count;
	peek_hit(walk, &index, &count);
	if (index != walk->unread || walk->frame->event.payload != EVENT_INTERVAL)
		return;
	if (count >= walk->hits_end / HIT_SIZE)
		container_refuse(&walk->profile->container, "an event has more hits than there are");
	walk->hits_end -= HIT_SIZE;
	if (walk->skips_unmarked_instants && walk->frame->mark == NO_ID)
		walk->hits_end -= (uint64_t)count * HIT_SIZE;
	else
		walk->hits_left = count;
}

static void
read_hit(Walk *walk, Event *event)
{
	uint32_t id;
	uint32_t delay;
	peek_hit(walk, &id, &delay);
	walk->hits_end -= HIT_SIZE;
	walk->hits_left--;
	Nanos moment = VEC_LAST(*walk->stack).event.start + delay;
	*event = (Event){id,
	                 moment,
	                 moment,
	                 CACHE_HIT_KIND,
	                 strings_label(&walk->profile->strings, id),
	                 walk->thread,
	                 EVENT_INSTANT};
}

bool
walk_next(Walk *walk)
{
	if (walk->hits_end >= HIT_SIZE && !walk->hits_left && walk->frame)
		find_hits(walk);
	const char *words = walk->hits_left ? NULL : advance(walk);
	if (!words && !walk->hits_left) {
		finish(walk);
		return false;
	}
	FrameStack *stack = walk->stack;
	VEC_RESERVE(*stack, stack->count + 1);
	Frame *frame = walk->frame = &stack->items[stack->count];
	if (words)
		decode_event(walk->profile, words, &frame->event);
	else
		read_hit(walk, &frame->event);
	if (frame->event.end < frame->event.start)
		container_refuse(&walk->profile->container,
		                 format_text("event %zu ends before it starts", walk->unread + 1));
	walk->parent = frame->event.payload != EVENT_INTEGER && stack->count ? frame - 1 : NULL;
	stack->count += frame->event.payload == EVENT_INTERVAL;
	frame->index = walk->unread;
	frame->mark = NO_ID;
	set_phases(walk, frame);
	claim_time(walk, frame);
	return true;
}
