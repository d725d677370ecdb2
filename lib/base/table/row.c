#include "base/table/row.h"

#include "base/choice.h"

enum { MAX_QUOTED_LEN = 200 };

Column
header_find(const Header *header, Str name)
{
	for (Column column = 0; column < header->names.count; column++)
		if (str_equal_nocase(header->names.items[column], name))
			return column;
	return NO_COLUMN;
}

Column
header_need(const Header *header, Str name)
{
	Column column = header_find(header, name);
	if (column != NO_COLUMN)
		return column;
	Buf names = {0};
	for (size_t i = 0; i < header->names.count && names.len < MAX_QUOTED_LEN; i++)
		buf_printf(&names, "%s%.*s", i ? ", " : "", STR_ARG(header->names.items[i]));
	die_at(header->place, "no column '%.*s'; add it to the header, which has: %.*s", STR_ARG(name),
	       MAX_QUOTED_LEN, buf_cstr(&names));
}

Columns
header_need_all(const Header *header, StrList names)
{
	Columns columns = {0};
	for (size_t i = 0; i < names.count; i++)
		VEC_PUSH(columns, header_need(header, names.items[i]));
	return columns;
}

Str
row_key(Buf *key, const Row *row, Columns columns)
{
	key->len = 0;
	for (size_t i = 0; i < columns.count; i++) {
		buf_add(key, row->fields[columns.items[i]]);
		buf_add_char(key, '\t');
	}
	return buf_str(key);
}

void
row_refuse(const Row *row, Column column, const char *fault)
{
	Str value = row_text(row, column);
	value.len = MIN(value.len, MAX_QUOTED_LEN);
	die_at(row->place, "%.*s '%.*s' %s", STR_ARG(row->header->names.items[column]), STR_ARG(value),
	       fault);
}

Row
row_copy(Arena *arena, const Row *row)
{
	size_t width = row->header->names.count;
	size_t size = width * (sizeof(Str) + 1);
	for (Column column = 0; column < width; column++)
		size += row->fields[column].len;
	Str *fields = arena_alloc(arena, size);
	char *text = (char *)(fields + width);
	for (Column column = 0; column < width; column++) {
		Str field = row->fields[column];
		fields[column] = (Str){text, field.len};
		if (field.len)
			memcpy(text, field.ptr, field.len);
		text[field.len] = '\0';
		text += field.len + 1;
	}
	return (Row){row->header, fields, row->place};
}

Str
row_name(const Row *row, Column column)
{
	Str name = row->fields[column];
	if (!name.len)
		die_at(row->place, "%.*s is empty; fill it in or remove the row",
		       STR_ARG(row->header->names.items[column]));
	return name;
}

int64_t
row_millionths(const Row *row, Column column)
{
	Str text = row_text(row, column);
	if (!text.len)
		return UNKNOWN;
	int64_t millionths;
	const char *fault = parse_millionths(text, &millionths);
	if (fault)
		row_refuse(row, column, fault);
	return millionths;
}

Nanos
row_time(const Row *row, Column column)
{
	Nanos time = row_millionths(row, column);
	if (time < 0 && time != UNKNOWN)
		row_refuse(row, column, "is negative; write 0 or more, or nothing if it is unknown");
	return time;
}

Nanos
row_summand(const Row *row, Column column, Nanos *total)
{
	Nanos time = row_time(row, column);
	if (time > MAX_TOTAL_TIME - *total)
		row_refuse(row, column, "takes the table past the limit of ten years");
	*total += MAX(time, 0);
	return MAX(time, 0);
}

int64_t
row_count(const Row *row, Column column)
{
	int64_t millionths = row_millionths(row, column);
	if (millionths == UNKNOWN)
		return UNKNOWN;
	if (millionths < 0 || millionths % MILLION)
		row_refuse(row, column, "is not a count; write a whole number, 0 or more");
	return millionths / MILLION;
}

Column
column_of(const Row *row, const char *name)
{
	return header_find(row->header, str_from(name));
}

Str
text_in(const Row *row, const char *column)
{
	return row_text(row, column_of(row, column));
}

Nanos
time_in(const Row *row, const char *column)
{
	return row_time(row, column_of(row, column));
}

int64_t
count_in(const Row *row, const char *column)
{
	return row_count(row, column_of(row, column));
}

size_t
row_choice(const Row *row, Column column, const char *const *names, size_t count)
{
	size_t choice = find_choice(row_text(row, column), names, count);
	if (choice == count)
		row_refuse(row, column, format_text("is unknown; write %s", list_choices(names, count)));
	return choice;
}
