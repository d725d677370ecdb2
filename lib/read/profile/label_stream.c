#include "read/profile/label_stream.h"

#include "read/profile/profile.h"

/* LLVM's longest pass names have some 150 bytes. */
enum { LONGEST_LABEL = 256 };

/* The strings from this address to the next mark have one label. */
struct Mark {
	uint64_t address;
	StringId shared; /* the string of that label, if they refer to one */
	Str text;        /* or else the label itself */
	Id label;        /* NO_ID until it is asked for */
};

/* A reference's id may hold the byte that ends a string, so one that is near an end is stepped
 * over. */
static const char *
find_end(const char *at, const char *limit, size_t id_size)
{
	while (at < limit && *at != STRING_END) {
		if (*at == STRING_REFERENCE || *at == ARG_SEPARATOR) {
			at += *at == ARG_SEPARATOR ? 1 : 1 + id_size;
			continue;
		}
		const char *end = memchr(at, STRING_END, (size_t)(limit - at));
		if (!end)
			return NULL;
		size_t near = MIN((size_t)(end - at), id_size);
		at = memchr(end - near, STRING_REFERENCE, near)
		         ? memchr(at, STRING_REFERENCE, (size_t)(end - at))
		         : end;
	}
	return at < limit ? at : NULL;
}

/* Most keys are long, end in a brace, or are paths: those start with a reference but have no
 * arguments. */
static void
mark_string(LabelStream *stream, uint64_t address, Str string)
{
	size_t id_size = stream->container->id_size;
	struct Mark mark = {address, .label = NO_ID};
	if (string.len > 1 + id_size && string.ptr[0] == STRING_REFERENCE) {
		mark.shared = read_id(stream->container, string.ptr + 1);
		if (string.ptr[1 + id_size] != ARG_SEPARATOR ||
		    (stream->marks.count && VEC_LAST(stream->marks).shared == mark.shared))
			return;
	} else if (string.len <= LONGEST_LABEL && !str_ends(string, STR("}"))) {
		mark.text = str_copy(&stream->arena, str_cut(&string, ARG_SEPARATOR));
	} else {
		return;
	}
	VEC_PUSH(stream->marks, mark);
}

/* Returns what is left: the start of a string that the next page goes on with. */
static Str
read_strings(LabelStream *stream, Str rest)
{
	if (!stream->read_to && rest.len >= STREAM_HEADER_SIZE) {
		rest = str_skip(rest, STREAM_HEADER_SIZE);
		stream->read_to = STREAM_HEADER_SIZE;
		refuse_other_counter(stream->container, rest);
	}
	for (const char *end; stream->read_to &&
	                      (end = find_end(rest.ptr, str_end(rest), stream->container->id_size));) {
		Str string = str_between(rest.ptr, end);
		mark_string(stream, stream->read_to, string);
		stream->read_to += string.len + 1;
		rest = str_skip(rest, string.len + 1);
	}
	if (rest.len > (size_t)MAX_STRING_MB << 20)
		container_refuse(stream->container, "a string is over the limit of 32 MB");
	return rest;
}

/* The last mark at or before ADDRESS, or null. Most searches end where the one before did. */
static struct Mark *
mark_at(LabelStream *stream, uint64_t address)
{
	const struct Mark *marks = stream->marks.items;
	size_t low = 0;
	size_t high = stream->marks.count;
	if (stream->last_mark < high && marks[stream->last_mark].address <= address) {
		low = stream->last_mark + 1;
		for (size_t step = 1; low + step <= high && marks[low + step - 1].address <= address;
		     step *= 2)
			low += step;
		high = MIN(high, 2 * low - stream->last_mark);
	}
	while (low < high) {
		size_t middle = low + (high - low) / 2;
		if (marks[middle].address <= address)
			low = middle + 1;
		else
			high = middle;
	}
	stream->last_mark = low - 1;
	return low ? &stream->marks.items[low - 1] : NULL;
}

static Id
label_of_text(LabelStream *stream, const struct Mark *mark)
{
	return mark && mark->text.len ? intern(&stream->labels, mark->text) : UNKNOWN_LABEL;
}

Id
label_stream_find(LabelStream *stream, StringId id)
{
	if (id < FIRST_CONCRETE_STRING)
		return id < stream->virtual_labels.count ? stream->virtual_labels.items[id] : UNKNOWN_LABEL;
	struct Mark *mark = mark_at(stream, id - FIRST_CONCRETE_STRING);
	if (mark && mark->label == NO_ID) {
		size_t place = stream->last_mark;
		mark->label = label_of_text(
		    stream, mark->shared ? mark_at(stream, mark->shared - FIRST_CONCRETE_STRING) : mark);
		stream->last_mark = place;
	}
	return mark ? mark->label : UNKNOWN_LABEL;
}

/* An entry may come before its string, and then waits. */
static void
read_index(LabelStream *stream)
{
	const Container *container = stream->container;
	size_t size = 2 * container->id_size;
	Str rest = buf_str(&stream->index);
	if (container->index.size == rest.len && rest.len >= STREAM_HEADER_SIZE + size &&
	    read_id(container, rest.ptr + STREAM_HEADER_SIZE + size / 2) < stream->read_to)
		rest = str_skip(rest, STREAM_HEADER_SIZE);
	for (; container->index.size > rest.len && rest.len >= size; rest = str_skip(rest, size)) {
		StringId id = read_id(container, rest.ptr);
		uint64_t address = read_id(container, rest.ptr + container->id_size);
		if (address >= stream->read_to)
			break;
		while (id < METADATA_STRING && stream->virtual_labels.count <= id)
			VEC_PUSH(stream->virtual_labels, UNKNOWN_LABEL);
		if (id < METADATA_STRING)
			stream->virtual_labels.items[id] =
			    label_stream_find(stream, address + FIRST_CONCRETE_STRING);
	}
	buf_keep(&stream->index, rest);
}

void
label_stream_add(LabelStream *stream, PageTag tag, Str page)
{
	if (!intern_count(&stream->labels))
		intern(&stream->labels, STR(UNKNOWN_LABEL_TEXT));
	if (tag == PAGE_INDEX) {
		buf_add(&stream->index, page);
	} else if (tag == PAGE_STRINGS) {
		buf_keep(&stream->strings, read_strings(stream, buf_continue(&stream->strings, page)));
	}
	read_index(stream);
}
