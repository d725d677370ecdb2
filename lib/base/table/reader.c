#include "base/table/reader.h"

#include <stdlib.h>

#include "base/table/header.h"

static uint64_t
length_bit(Str text)
{
	return (uint64_t)1 << (text.len % 64);
}

static void
open_next_file(TableReader *reader, Header *header)
{
	reader->lines = lines_open(reader->unread.items[0]);
	reader->unread.items++;
	reader->unread.count--;
	reader->separator = header_read(header, &reader->lines, reader->needed, &reader->arena);
}

TableReader *
table_open(Paths paths, const char *needed)
{
	TableReader *reader = xcalloc(1, sizeof *reader);
	reader->unread = paths;
	reader->needed = needed;
	reader->row.header = &reader->header;
	open_next_file(reader, &reader->header);
	for (size_t i = 0; i < reader->header.names.count; i++)
		reader->name_lengths |= length_bit(reader->header.names.items[i]);
	return reader;
}

/* Whether FIELDS are HEADER's names. In another order they would be misread, so that is fatal. */
static bool
repeats_header(const Header *header, StrList fields, Place place)
{
	if (fields.count != header->names.count)
		return false;
	bool in_order = true;
	for (Column column = 0; column < fields.count; column++) {
		if (header_find(header, fields.items[column]) == NO_COLUMN)
			return false;
		in_order &= str_equal_nocase(header->names.items[column], fields.items[column]);
	}
	const Header other = {fields, place};
	for (Column column = 0; column < fields.count; column++)
		if (header_find(&other, header->names.items[column]) == NO_COLUMN)
			return false;
	if (!in_order)
		die_at(place, "this header has the columns of %s:%zu in another order; give them one order",
		       header->place.file, header->place.line);
	return true;
}

static bool
next_line(TableReader *reader, Str *line)
{
	while (!lines_next(&reader->lines, line)) {
		lines_close(&reader->lines);
		if (!reader->unread.count)
			return false;
		Header header;
		open_next_file(reader, &header);
		if (!repeats_header(&reader->header, header.names, header.place))
			die_at(header.place, "the columns differ from those of %s; give tables of one kind",
			       reader->header.place.file);
		free(header.names.items);
	}
	str_eat(line, BYTE_ORDER_MARK);
	return true;
}

static bool
is_blank(StrList fields)
{
	for (size_t i = 0; i < fields.count; i++)
		if (fields.items[i].len)
			return false;
	return true;
}

const Row *
table_next(TableReader *reader)
{
	StrList *fields = &reader->split.fields;
	size_t width = reader->header.names.count;
	for (Str line; next_line(reader, &line);) {
		Place place = reader->lines.place;
		if (!split_line(&reader->split, line, reader->separator))
			die_at(place, "a field opens a double quote and does not close it on this line");
		if (is_blank(*fields))
			continue;
		while (fields->count > width && !VEC_LAST(*fields).len)
			fields->count--;
		if (fields->count != width)
			die_at(place, "the row has %zu field%s and the header %zu; give each column one",
			       fields->count, fields->count == 1 ? "" : "s", width);
		if ((reader->name_lengths & length_bit(fields->items[0])) &&
		    repeats_header(&reader->header, *fields, place))
			continue;
		totals_check(&reader->totals, *fields, place);
		reader->row.fields = fields->items;
		reader->row.place = place;
		return &reader->row;
	}
	return NULL;
}

Table
table_rest(TableReader *reader)
{
	Table table = {.header = reader ? &reader->header : NULL};
	for (const Row *row; reader && (row = table_next(reader));)
		VEC_PUSH(table.rows, row_copy(&reader->arena, row));
	return table;
}

Table
table_load(Paths paths, const char *needed)
{
	return table_rest(table_open(paths, needed));
}
