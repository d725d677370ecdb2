#include "read/profile/condense.h"

#include "base/file.h"
#include "read/profile/profile.h"

/* Evaluating one constant may ask the same few questions a hundred million times. */
enum { MANY_PENDING = 1 << 16 };

struct PendingHit {
	Nanos moment;
	Id id;
};

static void
add_u32(Buf *out, uint32_t number)
{
	unsigned char *bytes = (unsigned char *)buf_reserve(out, 4);
	for (int i = 0; i < 4; i++)
		bytes[i] = (unsigned char)(number >> 8 * i);
	out->len += 4;
}

static void
write_bytes(Condenser *condenser, Str bytes)
{
	file_write(condenser->fd, condenser->name, bytes);
	condenser->has_begun = true;
}

static void
write_page(Condenser *condenser, PageTag tag, Str page)
{
	char header[PAGE_HEADER_SIZE] = {(char)tag};
	for (int i = 0; i < 4; i++)
		header[1 + i] = (char)(page.len >> 8 * i);
	if (!page.len)
		return;
	write_bytes(condenser, KEY_OF(header));
	write_bytes(condenser, page);
}

/* Whether ID is not yet marked in MARKS for the event about to be written. It then is. */
static bool
is_new_question(const Condenser *condenser, IdList *marks, Id id)
{
	while (marks->count <= id)
		VEC_PUSH(*marks, 0);
	bool is_new = marks->items[id] != condenser->event_count + 1;
	marks->items[id] = condenser->event_count + 1;
	return is_new;
}

/* An interval comes when it ends, and its children have taken their hits, so the rest are its own.
 */
static void
claim_hits(Condenser *condenser, Nanos start)
{
	size_t first = condenser->pending.count;
	while (first && condenser->pending.items[first - 1].moment >= start)
		first--;
	uint32_t count = 0;
	for (size_t i = first; i < condenser->pending.count; i++) {
		struct PendingHit hit = condenser->pending.items[i];
		if (!is_new_question(condenser, &condenser->last_askers, hit.id))
			continue;
		add_u32(&condenser->hits, hit.id);
		add_u32(&condenser->hits, (uint32_t)MIN(hit.moment - start, UINT32_MAX));
		count++;
	}
	condenser->pending.count = first;
	if (count) {
		add_u32(&condenser->hits, condenser->event_count);
		add_u32(&condenser->hits, count);
	}
}

/* After so many hits with no other event between, one query is at work, and a repeat is no news. */
static bool
is_echo(Condenser *condenser, Id id)
{
	return ++condenser->hits_in_a_row >= MANY_PENDING &&
	       !is_new_question(condenser, &condenser->last_echoes, id);
}

/*
 * Only the thread of the first hit is condensed; a check has no other. The index starts to fill
 * when rustc names its queries, so hits that come two pages later are the profiler's own.
 */
static void
take_event(Condenser *condenser, Str event, size_t id_size)
{
	const char *words = event.ptr + 2 * id_size;
	Payload payload = payload_in(words);
	Id id = read_u32(words - id_size);
	bool is_hit = payload == EVENT_INSTANT && id < METADATA_STRING;
	if (is_hit && !condenser->pending.capacity)
		condenser->thread = read_u32(words);
	bool is_condensed = read_u32(words) == condenser->thread;
	if (is_hit && is_condensed) {
		if (condenser->pages_since_names <= 2 && !is_echo(condenser, id))
			VEC_PUSH(condenser->pending, (struct PendingHit){start_in(words), id});
		return;
	}
	if (is_condensed && payload == EVENT_INTERVAL)
		claim_hits(condenser, start_in(words));
	buf_add(&condenser->events, event);
	condenser->event_count++;
	condenser->hits_in_a_row = 0;
}

/* rustc never cuts an event in two. If one is, the rest passes as it is, for the reader to refuse.
 */
static void
take_events(Condenser *condenser, Str page, size_t id_size)
{
	size_t size = event_size_for(id_size);
	condenser->events.len = condenser->hits.len = 0;
	condenser->pages_since_names += condenser->pages_since_names > 0;
	if (str_eat(&page, STR("MMES")) && page.len >= 4) {
		buf_add(&condenser->events, (Str){page.ptr - 4, STREAM_HEADER_SIZE});
		page = str_skip(page, 4);
	}
	for (; page.len >= size; page = str_skip(page, size))
		take_event(condenser, (Str){page.ptr, size}, id_size);
	buf_add(&condenser->events, page);
	write_page(condenser, PAGE_HITS, buf_str(&condenser->hits));
	write_page(condenser, PAGE_EVENTS, buf_str(&condenser->events));
}

void
condense(Condenser *condenser, Feed *feed)
{
	PageTag tag;
	for (Str page; feed_next(feed, &tag, &page);) {
		if (!condenser->has_begun)
			write_bytes(condenser, KEY_OF(feed->header));
		if (tag == PAGE_EVENTS) {
			take_events(condenser, page, id_size_for(read_u32(feed->header + 4)));
			continue;
		}
		if (tag == PAGE_STRINGS)
			long_strings_note(&condenser->long_strings, page);
		else if (!condenser->pages_since_names)
			condenser->pages_since_names = 1;
		write_page(condenser, tag, page);
	}
}

uint64_t
condenser_held_bytes(const Condenser *condenser)
{
	return condenser->pending.count * sizeof(struct PendingHit);
}
