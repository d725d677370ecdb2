/* The pages of a profile that rustc is still writing, from a pipe or a growing file. */
#ifndef PROFILE_FEED_H
#define PROFILE_FEED_H

#include "base/buf.h"
#include "read/profile/container.h"

/* Start with the descriptor set and the rest zero. */
typedef struct {
	int fd;
	char header[FILE_HEADER_SIZE]; /* of the file, once a page has come */
	bool has_header;
	Buf block; /* what has been read */
	size_t consumed;
} Feed;

/* What has been read, and is in no page so far. */
static inline Str
feed_rest(const Feed *feed)
{
	return str_skip(buf_str(&feed->block), feed->consumed);
}

/* Reads once. False if there was nothing to read. */
bool feed_read(Feed *feed);
/* The next whole page that has been read, valid until the next feed_read. */
bool feed_next(Feed *feed, PageTag *tag, Str *page);

/*
 * What the pages of strings have shown of very long strings, which deeply nested types make. rustc
 * sends a page early if the next string does not fit, so those show without parsing. {0} is empty.
 */
typedef struct {
	size_t early_pages; /* each came before a string of 16 KB or more, unless it was the last */
	size_t longest;     /* of the strings that fill a whole page; 0 if none did */
	Buf first;          /* the start of the first of those */
	/* The rest is private. */
	size_t current;
} LongStrings;

void long_strings_note(LongStrings *strings, Str page);

#endif
