/*
 * make-profile FORMAT PAGE_SIZE FILE: writes a self-profile from lines on stdin, for the cases that
 * rustc will not produce on request. It shares no code with the reader.
 *
 *   THREAD START END KIND TEXT   an event, times in ns; END may be "instant" or "integer"
 *   string TEXT                  a string that no event has
 *   gap                          four gigabytes of strings, as a hole in the file
 *
 * In TEXT, | separates arguments, ~ is a tab, ^ a line feed, and @N refers to the Nth string line,
 * counted from 0. A Query goes through the index, and one whose TEXT is ? gets no entry there.
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EVENTS, STRINGS, INDEX, FIRST_CONCRETE = 100000003, MAX_STRINGS = 100, MAX_PAGE = 1 << 16 };

static FILE *out;
static size_t id_size, page_size;
static uint64_t named[MAX_STRINGS];
static struct {
	unsigned char page[MAX_PAGE];
	size_t used;
	uint64_t size;
} streams[3];

static void
start_page(int stream, uint64_t size)
{
	putc(stream, out);
	for (int shift = 0; shift < 32; shift += 8)
		putc((int)(size >> shift & 0xff), out);
}

static void
flush(int stream)
{
	start_page(stream, streams[stream].used);
	fwrite(streams[stream].page, 1, streams[stream].used, out);
	streams[stream].used = 0;
}

static void
put(int stream, uint64_t value, size_t size)
{
	for (; size--; value >>= 8) {
		if (streams[stream].used == page_size)
			flush(stream);
		streams[stream].page[streams[stream].used++] = (unsigned char)value;
		streams[stream].size++;
	}
}

static uint64_t
put_string(const char *text)
{
	uint64_t address = streams[STRINGS].size;
	while (*text) {
		char c = *text++;
		if (c == '@') {
			char *end;
			put(STRINGS, 0xfe, 1);
			put(STRINGS, named[strtoul(text, &end, 10) % MAX_STRINGS] + FIRST_CONCRETE, id_size);
			text = end;
		} else {
			put(STRINGS, c == '|' ? 0x1e : c == '~' ? '\t' : c == '^' ? '\n' : (unsigned char)c, 1);
		}
	}
	put(STRINGS, 0xff, 1);
	return address;
}

static void
put_gap(void)
{
	flush(STRINGS);
	start_page(STRINGS, UINT32_MAX);
	fseeko(out, UINT32_MAX, SEEK_CUR);
	streams[STRINGS].size += UINT32_MAX;
}

static void
put_event(const char *thread)
{
	static uint64_t queries;
	uint64_t start = strtoull(strtok(NULL, " "), NULL, 10);
	const char *end_text = strtok(NULL, " ");
	uint64_t end = strcmp(end_text, "instant") == 0   ? 0xffffffffffff
	               : strcmp(end_text, "integer") == 0 ? 0xfffffffffffe
	                                                  : strtoull(end_text, NULL, 10);
	const char *kind = strtok(NULL, " ");
	const char *text = strtok(NULL, "\n");
	uint64_t id = put_string(text) + FIRST_CONCRETE;
	if (strncmp(kind, "Query", strlen("Query")) == 0) {
		if (strcmp(text, "?") != 0) {
			put(INDEX, queries, id_size);
			put(INDEX, id - FIRST_CONCRETE, id_size);
		}
		id = queries++;
	}
	put(EVENTS, put_string(kind) + FIRST_CONCRETE, id_size);
	put(EVENTS, id, id_size);
	put(EVENTS, strtoull(thread, NULL, 10), 4);
	put(EVENTS, start, 4);
	put(EVENTS, end, 4);
	put(EVENTS, start >> 32 << 16 | end >> 32, 4);
}

int
main(int argc, char **argv)
{
	out = argc == 4 ? fopen(argv[3], "wb") : NULL;
	if (!out)
		return 2;
	int format = (int)strtol(argv[1], NULL, 10);
	id_size = format == 8 ? 4 : 8;
	page_size = strtoul(argv[2], NULL, 10);
	fprintf(out, "MMPD%c%c%c%c", format, 0, 0, 0);
	for (int stream = EVENTS; stream <= INDEX; stream++) {
		for (const char *magic = (const char *[]){"MMES", "MMSD", "MMSI"}[stream]; *magic; magic++)
			put(stream, (unsigned char)*magic, 1);
		put(stream, (uint64_t)format, 4);
	}
	size_t count = 0;
	for (char line[4096]; fgets(line, sizeof line, stdin);) {
		const char *word = strtok(line, " \n");
		if (strcmp(word, "gap") == 0) {
			put_gap();
		} else if (strcmp(word, "string") == 0) {
			named[count++ % MAX_STRINGS] = streams[STRINGS].size;
			put_string(strtok(NULL, "\n"));
		} else {
			put_event(word);
		}
	}
	for (int stream = EVENTS; stream <= INDEX; stream++)
		flush(stream);
	return fclose(out) != 0;
}
