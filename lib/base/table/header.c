#include "base/table/header.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/table/split.h"

enum { MAX_LINES_ABOVE = 20, MAX_COLUMNS = 4096 };

static const char SEPARATORS[] = "\t,;|";

/* One reading of one line as the header. */
typedef struct {
	Header header;
	char separator;
	size_t found; /* how many of the needed columns it has; without any, 1 for a likely header */
} HeaderReading;

static void
refuse_other_encodings(Str line, Place place)
{
	if (str_starts(line, STR("\xff\xfe")) || str_starts(line, STR("\xfe\xff")))
		die_at(place, "the file is UTF-16; save it as UTF-8");
	if (memchr(line.ptr, '\0', line.len))
		die_at(place, "this is binary data, not a table; see cratetime-tables(5)");
	if (memchr(line.ptr, '\r', line.len))
		die_at(place, "line ends are mixed; save them all as LF or CRLF");
}

/* "Cost MS" names the column cost_ms. */
static Str
column_name(Str field, Arena *arena)
{
	char *name = arena_alloc(arena, field.len + 1);
	for (size_t i = 0; i < field.len; i++)
		name[i] = (char)(field.ptr[i] == ' ' ? '_' : tolower((unsigned char)field.ptr[i]));
	name[field.len] = '\0';
	return (Str){name, field.len};
}

/* Where no column is needed, a title shows by being one phrase, or by leaving cells empty. */
static bool
looks_like_header(const Header *header, Str line)
{
	size_t named = 0;
	for (size_t i = 0; i < header->names.count; i++)
		named += header->names.items[i].len > 0;
	line = str_trim(line);
	bool is_one_word = line.len > 0;
	for (size_t i = 0; i < line.len; i++)
		is_one_word &= line.ptr[i] != ' ' && !strchr(SEPARATORS, line.ptr[i]);
	return named > 1 || is_one_word;
}

static HeaderReading
read_as_header(Str line, char separator, StrList needed, Arena *arena)
{
	HeaderReading candidate = {.separator = separator};
	StrList *names = &candidate.header.names;
	Fields split = {0};
	if (split_line(&split, line, separator))
		for (size_t i = 0; i < split.fields.count; i++)
			VEC_PUSH(*names, column_name(split.fields.items[i], arena));
	while (names->count && !VEC_LAST(*names).len)
		names->count--;
	for (size_t i = 0; i < needed.count; i++)
		candidate.found += header_find(&candidate.header, needed.items[i]) != NO_COLUMN;
	if (!needed.count)
		candidate.found = looks_like_header(&candidate.header, line);
	free(split.fields.items);
	free(split.unquoted.ptr);
	return candidate;
}

/* Keeps in *BEST the reading with the most needed columns; of equals, the first. */
static void
try_line(HeaderReading *best, Str line, Place place, StrList needed, Arena *arena)
{
	for (const char *separator = SEPARATORS; *separator; separator++) {
		HeaderReading candidate = read_as_header(line, *separator, needed, arena);
		candidate.header.place = place;
		if (candidate.found > best->found || !best->header.names.count) {
			free(best->header.names.items);
			*best = candidate;
		} else {
			free(candidate.header.names.items);
		}
	}
}

/* Skipping a row as if it were a title would lose it, and sort(1) does move headers down. */
static void
refuse_rows_above(const HeaderReading *best, StrList above)
{
	Fields split = {0};
	for (size_t i = 0; i < above.count; i++) {
		split_line(&split, above.items[i], best->separator);
		size_t filled = 0;
		for (size_t field = 0; field < split.fields.count; field++)
			filled += split.fields.items[field].len > 0;
		if (filled > 1 && split.fields.count >= best->header.names.count)
			die_at((Place){best->header.place.file, i + 1},
			       "a row stands above the header on line %zu; keep the header first",
			       best->header.place.line);
	}
	free(split.fields.items);
	free(split.unquoted.ptr);
}

static void
refuse_bad_names(const Header *header)
{
	if (header->names.count > MAX_COLUMNS)
		die_at(header->place, "the header is over the limit of %d columns", MAX_COLUMNS);
	for (Column column = 0; column < header->names.count; column++) {
		Str name = header->names.items[column];
		if (name.len && header_find(header, name) != column)
			die_at(header->place, "two columns are named '%.*s'; rename one", STR_ARG(name));
	}
}

/* A lone word below other text may be the first row of a column whose name has a blank. */
static bool
is_beyond_doubt(const HeaderReading *best, StrList above)
{
	for (size_t i = 0; i < above.count && best->header.names.count == 1; i++)
		if (str_trim(above.items[i]).len)
			return false;
	return best->found > 0;
}

char
header_read(Header *header, LineReader *lines, const char *needed, Arena *arena)
{
	StrList wanted = str_split(str_from(needed), ',');
	StrList above = {0};
	HeaderReading best = {0};
	for (Str line; above.count <= MAX_LINES_ABOVE && lines_next(lines, &line);) {
		refuse_other_encodings(line, lines->place);
		str_eat(&line, BYTE_ORDER_MARK);
		try_line(&best, line, lines->place, wanted, arena);
		if (best.found == MAX(wanted.count, 1))
			break;
		VEC_PUSH(above, str_copy(arena, line));
	}
	if (!best.header.names.count)
		die_at((Place){lines->place.file, 0},
		       "empty input; a table starts with a header, even if it has no rows");
	free(header_need_all(&best.header, wanted).items);
	if (!wanted.count && !is_beyond_doubt(&best, above))
		die_at((Place){best.header.place.file, 1},
		       "no line looks like a header; name a lone column with one word");
	refuse_rows_above(&best, above);
	refuse_bad_names(&best.header);
	free(wanted.items);
	free(above.items);
	*header = best.header;
	return best.separator;
}
