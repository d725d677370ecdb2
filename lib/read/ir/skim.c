#include "read/ir/skim.h"

#include "read/ir/syntax.h"

/* A stride's counts fit in bytes, and compilers make vector code of the loops over one. */
enum { STRIDE = 240, LOOKAHEAD = 3 };

/* Of the lines that start in a stride. */
typedef struct {
	unsigned char lines, counted;
	unsigned char stops; /* not 0 if one of them must be read */
} StrideLines;

static StrideLines
tally_body(const char *at)
{
	StrideLines tally = {0};
	for (int i = 0; i < STRIDE; i++) {
		unsigned char is_start = at[i] == '\n';
		unsigned char is_counted = (at[i + 1] == ' ') & (at[i + 2] == ' ') & (at[i + 3] != ' ');
		tally.lines += is_start;
		tally.counted += is_start & is_counted;
		tally.stops |= is_start & ((at[i + 1] == '}') | (at[i + 1] == 'd')); /* as in define */
	}
	return tally;
}

static StrideLines
tally_metadata(const char *at)
{
	StrideLines tally = {0};
	for (int i = 0; i < STRIDE; i++) {
		unsigned char is_start = at[i] == '\n';
		tally.lines += is_start;
		tally.stops |= is_start & (at[i + 1] != '!');
	}
	return tally;
}

/* Passes over buffered lines up to a stride that stops it, and returns how many are counted. */
static inline int64_t
skim(LineReader *lines, StrideLines tally_stride(const char *at))
{
	const char *end = str_end(buf_str(&lines->block));
	const char *at = lines->block.ptr + lines->consumed - 1; /* the last line's LF */
	int64_t counted = 0;
	size_t passed = 0;
	for (StrideLines tally; end - at >= STRIDE + LOOKAHEAD && !(tally = tally_stride(at)).stops;
	     at += STRIDE) {
		passed += tally.lines;
		counted += tally.counted;
	}
	if (!passed)
		return 0;
	while (*--at != '\n') { /* the last line that started is left to be read whole */
	}
	lines->consumed = (size_t)(at + 1 - lines->block.ptr);
	lines->place.line += passed - 1;
	return counted - is_counted_line(str_between(at + 1, end));
}

int64_t
skip_body(LineReader *lines)
{
	size_t defined_at = lines->place.line;
	int64_t counted = skim(lines, tally_body);
	size_t consumed = lines->consumed;
	for (Str line; next_body_line(lines, &line, defined_at); consumed = lines->consumed) {
		counted += is_counted_line(line);
		if (lines->consumed < consumed) /* a new block was read */
			counted += skim(lines, tally_body);
	}
	return counted;
}

void
skim_metadata(LineReader *lines)
{
	skim(lines, tally_metadata);
}
