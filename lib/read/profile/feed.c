#include "read/profile/feed.h"

#include <unistd.h>

enum { LONG_STRING = 1 << 14 };

bool
feed_read(Feed *feed)
{
	Buf *block = &feed->block;
	buf_keep(block, feed_rest(feed));
	feed->consumed = 0;
	ssize_t got = read(feed->fd, buf_reserve(block, FULL_PAGE), FULL_PAGE);
	block->len += got > 0 ? (size_t)got : 0;
	return got > 0;
}

bool
feed_next(Feed *feed, PageTag *tag, Str *page)
{
	if (!feed->has_header && feed->block.len >= FILE_HEADER_SIZE) {
		memcpy(feed->header, feed->block.ptr, FILE_HEADER_SIZE);
		feed->consumed = FILE_HEADER_SIZE;
		feed->has_header = true;
	}
	Str rest = feed_rest(feed);
	if (!feed->has_header || !cut_page(&rest, tag, page))
		return false;
	feed->consumed = feed->block.len - rest.len;
	return true;
}

void
long_strings_note(LongStrings *strings, Str page)
{
	bool is_inside_one = !memchr(page.ptr, STRING_END, page.len);
	strings->early_pages += is_inside_one || page.len < FULL_PAGE - LONG_STRING;
	strings->current = is_inside_one ? strings->current + page.len : 0;
	strings->longest = MAX(strings->longest, strings->current);
	if (is_inside_one && !strings->first.len)
		buf_add(&strings->first, page);
}
