#include "read/profile/container.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/file.h"

enum { LONG_STRING = 4096 };

static _Noreturn void
refuse_cut(const Container *container, const char *how)
{
	die_at(container->place,
	       "the profile is cut off: %s; rustc was killed or the disk was full, so profile again",
	       how);
}

void
container_refuse(const Container *container, const char *reason)
{
	die_at(container->place, "the profile is damaged or cut off: %s; profile again", reason);
}

void
container_read_header(Container *container, Str file)
{
	if (!file.len)
		die_at(container->place, "the file is empty; make a profile with rustc -Zself-profile");
	if (str_starts(file, STR("\x1f\x8b")))
		die_at(container->place, "the file is compressed; pipe it through gunzip");
	if (memcmp(file.ptr, "MMPD", MIN(file.len, 4)) != 0)
		die_at(container->place,
		       "not a self-profile; give a .mm_profdata file from rustc -Zself-profile");
	if (file.len < FILE_HEADER_SIZE)
		refuse_cut(container, "it ends inside its header");
	unsigned long format = read_u32(file.ptr + 4);
	if (format > NEWEST_FORMAT)
		die_at(container->place,
		       "format %lu is newer than 8 and 9, which this reads; use a newer cratetime", format);
	if (format < OLDEST_FORMAT)
		die_at(container->place,
		       "format %lu is older than 8 and 9, which this reads; use a newer rustc", format);
	container->size = FILE_HEADER_SIZE;
	container->id_size = id_size_for((uint32_t)format);
	container->event_size = event_size_for(container->id_size);
}

static void
check_tag(const Container *container, PageTag tag)
{
	if (tag >= PAGE_TAG_COUNT)
		container_refuse(container,
		                 format_text("no page starts at byte %" PRIu64, container->size));
}

void
container_add_page(Container *container, PageTag tag, Str page)
{
	check_tag(container, tag);
	Stream *stream = (Stream *[]){&container->events, &container->strings, &container->index,
	                              &container->hits}[tag];
	for (size_t i = 0; i < page.len && stream->size + i < sizeof stream->magic; i++)
		stream->magic[stream->size + i] = page.ptr[i];
	uint64_t end = stream->size + page.len;
	while ((uint64_t)stream->first_pages.count << FIRST_PAGES_SHIFT < end)
		VEC_PUSH(stream->first_pages, (uint32_t)stream->pages.count);
	if (page.len)
		VEC_PUSH(stream->pages, (Page){page.ptr, stream->size, end, container->size});
	stream->size = end;
	container->size += PAGE_HEADER_SIZE + page.len;
}

bool
cut_page(Str *rest, PageTag *tag, Str *page)
{
	if (rest->len < PAGE_HEADER_SIZE || read_u32(rest->ptr + 1) > rest->len - PAGE_HEADER_SIZE)
		return false;
	*tag = (PageTag)(unsigned char)rest->ptr[0];
	*page = (Str){rest->ptr + PAGE_HEADER_SIZE, read_u32(rest->ptr + 1)};
	*rest = str_skip(*rest, PAGE_HEADER_SIZE + page->len);
	return true;
}

static void
check_stream(const Container *container, const Stream *stream, const char *magic, size_t record,
             const char *name)
{
	if (stream->size < STREAM_HEADER_SIZE)
		refuse_cut(container, format_text("it has no %s", name));
	if (memcmp(stream->magic, magic, 4) != 0)
		container_refuse(container, format_text("the header of its %s is wrong", name));
	if ((stream->size - STREAM_HEADER_SIZE) % record)
		refuse_cut(container, format_text("the last of its %s is partial", name));
}

static bool
is_within(const Page *page, uint64_t least, uint64_t most)
{
	return page->end - page->start >= least && page->end - page->start <= most;
}

static bool
follows(const Page *page, const Page *before)
{
	return page->position == before->position + (before->end - before->start) + PAGE_HEADER_SIZE;
}

/*
 * The format has no end mark. But rustc closes a profile with what is left of the events, the
 * strings and the index, in that order, so a stream whose last page is a full one was not closed.
 */
static void
check_ending(const Container *container)
{
	const Page *events = &VEC_LAST(container->events.pages);
	const Page *strings = &VEC_LAST(container->strings.pages);
	const Page *index = &VEC_LAST(container->index.pages);
	bool closed = follows(strings, events) && follows(index, strings) &&
	              !is_within(strings, FULL_PAGE - LONG_STRING, FULL_PAGE);
	if (!closed && is_within(events, FULL_PAGE - container->event_size + 1, FULL_PAGE))
		refuse_cut(container, "its last events are missing");
	if (index->position < events->position &&
	    is_within(index, FULL_PAGE - 2 * container->id_size + 1, FULL_PAGE))
		refuse_cut(container, "its last names are missing");
}

void
container_check(const Container *container, Str rest)
{
	if (rest.len) {
		check_tag(container, (PageTag)(unsigned char)rest.ptr[0]);
		refuse_cut(container,
		           format_text("it ends inside the page at byte %" PRIu64, container->size));
	}
	check_stream(container, &container->events, "MMES", container->event_size, "events");
	check_stream(container, &container->strings, "MMSD", 1, "strings");
	check_stream(container, &container->index, "MMSI", 2 * container->id_size, "index entries");
	check_ending(container);
}

Container
container_open(const char *path)
{
	Container container = {.place = {file_name(path), 0}, .file = file_map(path)};
	container_read_header(&container, container.file);
	Str rest = str_skip(container.file, FILE_HEADER_SIZE);
	PageTag tag;
	for (Str page; cut_page(&rest, &tag, &page);)
		container_add_page(&container, tag, page);
	container_check(&container, rest);
	return container;
}

static void
stream_free(Stream *stream)
{
	free(stream->pages.items);
	free(stream->first_pages.items);
}

void
container_close(Container *container)
{
	stream_free(&container->events);
	stream_free(&container->strings);
	stream_free(&container->index);
	stream_free(&container->hits);
	file_unmap(container->file);
}

const char *
stream_gather(const Stream *stream, uint64_t offset, size_t size, char *scratch)
{
	for (size_t got = 0; got < size;) {
		Str span = stream_span(stream, offset + got);
		size_t part = MIN(span.len, size - got);
		memcpy(scratch + got, span.ptr, part);
		got += part;
	}
	return scratch;
}
