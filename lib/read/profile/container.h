/*
 * The container of a self-profile, formats 8 and 9: three streams, cut into pages and interleaved.
 * Opening one checks that it is whole. Nothing is copied: the pages stay in the mapped file.
 *
 * A profile that condense.h made has its cache hits in a fourth stream, as pairs of 32-bit numbers.
 * Each hit is its id and its nanoseconds since the start of the event around it. After the hits of
 * one event come that event's index and their count.
 */
#ifndef PROFILE_CONTAINER_H
#define PROFILE_CONTAINER_H

#include <stdint.h>

#include "base/diag.h"
#include "base/str.h"

enum { FILE_HEADER_SIZE = 8, PAGE_HEADER_SIZE = 5, STREAM_HEADER_SIZE = 8 };
enum { OLDEST_FORMAT = 8, NEWEST_FORMAT = 9, MAX_RECORD_SIZE = 32, HIT_SIZE = 8 };

/* rustc writes a page out when what comes next does not fit in this. */
enum { FULL_PAGE = 1 << 18 };

#define STRING_REFERENCE '\xfe'
#define STRING_END '\xff'

typedef enum { PAGE_EVENTS, PAGE_STRINGS, PAGE_INDEX, PAGE_HITS, PAGE_TAG_COUNT } PageTag;

/* Removes the page that starts *REST, unless that is too short to hold it. TAG may be unknown. */
bool cut_page(Str *rest, PageTag *tag, Str *page);

/* The bytes in a string id or an address. */
static inline size_t
id_size_for(uint32_t format)
{
	return format == OLDEST_FORMAT ? 4 : 8;
}

/* An event is two ids, a thread and two 48-bit times. */
static inline size_t
event_size_for(size_t id_size)
{
	return 2 * id_size + 16;
}

typedef struct {
	const char *bytes;
	uint64_t start, end; /* its part of the stream */
	uint64_t position;   /* of its header in the file */
} Page;

typedef struct {
	VEC(Page) pages;
	uint64_t size;
	char magic[4];
	VEC(uint32_t) first_pages; /* for each 64 KiB of the stream, the page that holds its start */
} Stream;

typedef struct {
	Place place;
	Str file;
	uint64_t size; /* of the header and the pages that have been added */
	size_t id_size, event_size;
	Stream events, strings, index, hits;
} Container;

Container container_open(const char *path);
void container_close(Container *container);

/* The steps of opening, for one that comes through a pipe: the start of its FILE, each page, and
 * any REST. */
void container_read_header(Container *container, Str file);
void container_add_page(Container *container, PageTag tag, Str page);
void container_check(const Container *container, Str rest);

/* Ends with a message that the profile is damaged, for the reason given. */
_Noreturn void container_refuse(const Container *container, const char *reason);

enum { FIRST_PAGES_SHIFT = 16 };

/* OFFSET must be below the stream's size. */
static inline const Page *
stream_page(const Stream *stream, uint64_t offset)
{
	const Page *page = &stream->pages.items[stream->first_pages.items[offset >> FIRST_PAGES_SHIFT]];
	while (page->end <= offset)
		page++;
	return page;
}

/* The bytes from OFFSET to the end of their page. */
static inline Str
stream_span(const Stream *stream, uint64_t offset)
{
	const Page *page = stream_page(stream, offset);
	return (Str){page->bytes + (offset - page->start), (size_t)(page->end - offset)};
}

const char *stream_gather(const Stream *stream, uint64_t offset, size_t size, char *scratch);

/* SIZE bytes in a row, which the stream must have. They are in SCRATCH if they cross a page. */
static inline const char *
stream_read(const Stream *stream, uint64_t offset, size_t size, char *scratch)
{
	Str span = stream_span(stream, offset);
	return span.len >= size ? span.ptr : stream_gather(stream, offset, size, scratch);
}

static inline uint32_t
read_u32(const char *bytes)
{
	const unsigned char *b = (const unsigned char *)bytes;
	return (uint32_t)b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24;
}

static inline uint64_t
read_id(const Container *container, const char *bytes)
{
	return container->id_size == 4 ? read_u32(bytes)
	                               : read_u32(bytes) | (uint64_t)read_u32(bytes + 4) << 32;
}

#endif
