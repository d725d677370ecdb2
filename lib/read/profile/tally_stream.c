#include "read/profile/tally_stream.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "read/profile/feed.h"
#include "read/profile/label_stream.h"
#include "read/profile/walk.h"

typedef struct {
	Nanos start, end;
} Interval;

typedef VEC(Interval) Intervals;

typedef struct {
	StringId id;
	int64_t count;
	Nanos self_time;
} IdTotal;

/* The events of one kind on one thread. Their labels come later, so they are summed by id. */
typedef struct {
	StringId kind;
	uint32_t thread;
	Id stack;
	VEC(uint32_t) counts; /* by virtual id */
	VEC(Nanos) self_times;
	VEC(IdTotal) others;
} Lane;

typedef struct {
	Container container;
	LabelStream labels;
	Interner lane_keys, threads;
	VEC(Lane) lanes;
	Id recent[8];
	VEC(Intervals) stacks; /* by thread: the intervals whose parent has not yet ended */
	Buf unread;
	size_t event_count, overlaps;
	Nanos total;
} Tallier;

static Lane *
lane_of(Tallier *tallier, StringId kind, uint32_t thread)
{
	Id *recent = &tallier->recent[(kind + thread) % COUNT_OF(tallier->recent)];
	if (*recent < tallier->lanes.count && tallier->lanes.items[*recent].kind == kind &&
	    tallier->lanes.items[*recent].thread == thread)
		return &tallier->lanes.items[*recent];
	uint64_t key[] = {kind, thread};
	*recent = intern(&tallier->lane_keys, KEY_OF(key));
	if (*recent == tallier->lanes.count) {
		Id stack = intern(&tallier->threads, KEY_OF(thread));
		if (stack == tallier->stacks.count)
			VEC_PUSH(tallier->stacks, (Intervals){0});
		VEC_PUSH(tallier->lanes, (Lane){.kind = kind, .thread = thread, .stack = stack});
	}
	return &tallier->lanes.items[*recent];
}

/* Children end first, so they are on top of the stack when their parent comes. */
static Nanos
self_time_of(Tallier *tallier, Intervals *stack, Interval span)
{
	if (span.end < span.start)
		container_refuse(&tallier->container,
		                 format_text("event %zu ends before it starts", tallier->event_count));
	Nanos self_time = span.end - span.start;
	for (; stack->count && VEC_LAST(*stack).start >= span.start; stack->count--)
		self_time -= MIN(self_time, VEC_LAST(*stack).end - VEC_LAST(*stack).start);
	tallier->overlaps += stack->count && VEC_LAST(*stack).end > span.start;
	VEC_PUSH(*stack, span);
	if ((tallier->total += self_time) > INT64_MAX / 2)
		container_refuse(&tallier->container, "its events last for centuries");
	return self_time;
}

static void
add_event(Tallier *tallier, const char *bytes)
{
	const Container *container = &tallier->container;
	const char *words = bytes + 2 * container->id_size;
	StringId id = read_id(container, bytes + container->id_size);
	Lane *lane = lane_of(tallier, read_id(container, bytes), read_u32(words));
	tallier->event_count++;
	Nanos time = payload_in(words) != EVENT_INTERVAL
	                 ? 0
	                 : self_time_of(tallier, &tallier->stacks.items[lane->stack],
	                                (Interval){start_in(words), end_in(words)});
	if (id >= METADATA_STRING) {
		if (!lane->others.count || VEC_LAST(lane->others).id != id)
			VEC_PUSH(lane->others, (IdTotal){.id = id});
		VEC_LAST(lane->others).count++;
		VEC_LAST(lane->others).self_time += time;
		return;
	}
	while (lane->counts.count <= id)
		VEC_PUSH(lane->counts, 0);
	lane->counts.items[id]++;
	while (time && lane->self_times.count <= id)
		VEC_PUSH(lane->self_times, 0);
	if (time)
		lane->self_times.items[id] += time;
}

static void
add_events(Tallier *tallier, Str page)
{
	Str rest = buf_continue(&tallier->unread, page);
	size_t size = tallier->container.event_size;
	bool is_at_header = tallier->container.events.size == rest.len;
	if (is_at_header && rest.len >= STREAM_HEADER_SIZE + size)
		rest = str_skip(rest, STREAM_HEADER_SIZE);
	for (; rest.len >= size && rest.len < tallier->container.events.size;
	     rest = str_skip(rest, size))
		add_event(tallier, rest.ptr);
	buf_keep(&tallier->unread, rest);
}

static void
read_pipe(Tallier *tallier, const char *path)
{
	Container *container = &tallier->container;
	Feed feed = {.fd = file_open(path)};
	while (feed_read(&feed)) {
		if (!container->id_size && feed.block.len >= FILE_HEADER_SIZE)
			container_read_header(container, buf_str(&feed.block));
		PageTag tag;
		for (Str page; feed_next(&feed, &tag, &page);) {
			container_add_page(container, tag, page);
			if (tag == PAGE_EVENTS)
				add_events(tallier, page);
			else
				label_stream_add(&tallier->labels, tag, page);
		}
	}
	if (!container->id_size)
		container_read_header(container, buf_str(&feed.block));
	container_check(container, feed_rest(&feed));
	close(feed.fd);
}

static void
add_total(IdTotal *by_label, Id label, int64_t count, Nanos self_time)
{
	by_label[label].count += count;
	by_label[label].self_time += self_time;
}

/* Returns the time of the lane's queries that have no name. */
static Nanos
sum_lane(LabelTotals *totals, LabelStream *labels, const Lane *lane)
{
	for (size_t i = 0; i < lane->others.count; i++)
		lane->others.items[i].id = label_stream_find(labels, lane->others.items[i].id);
	Str kind = intern_key(&labels->labels, label_stream_find(labels, lane->kind));
	IdTotal *by_label = xcalloc(intern_count(&labels->labels), sizeof *by_label);
	for (const IdTotal *one = lane->others.items; one < lane->others.items + lane->others.count;
	     one++)
		add_total(by_label, (Id)one->id, one->count, one->self_time);
	for (Id id = 0; id < lane->counts.count; id++)
		add_total(by_label, label_stream_find(labels, id), lane->counts.items[id],
		          id < lane->self_times.count ? lane->self_times.items[id] : 0);
	for (Id label = 0; label < intern_count(&labels->labels); label++)
		if (by_label[label].count)
			VEC_PUSH(*totals, (LabelTotal){lane->thread, kind, intern_key(&labels->labels, label),
			                               by_label[label].count, by_label[label].self_time});
	Nanos unnamed = label_meaning(kind).roles & IS_QUERY ? by_label[UNKNOWN_LABEL].self_time : 0;
	free(by_label);
	return unnamed;
}

LabelTotals
tally_stream(const char *path)
{
	Tallier tallier = {.container.place = {file_name(path), 0}};
	tallier.labels.container = &tallier.container;
	read_pipe(&tallier, path);
	LabelTotals totals = {0};
	Nanos unnamed = 0;
	for (size_t i = 0; i < tallier.lanes.count; i++)
		unnamed += sum_lane(&totals, &tallier.labels, &tallier.lanes.items[i]);
	warn_of_flaws(tallier.container.place.file, unnamed, tallier.total, tallier.overlaps);
	return totals;
}
