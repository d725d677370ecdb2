#include "base/table/filter.h"

struct FilterField {
	enum { FIELD_TEXT, FIELD_ANY_TEXT, FIELD_FILE, FIELD_TIME, FIELD_COUNT, FIELD_REAL } type;
	Str text;
	int64_t number;
	double real;
};

static void
add_column(Filter *filter, Str name)
{
	VEC_PUSH(filter->header.names, name);
	VEC_PUSH(filter->fields, (struct FilterField){.type = FIELD_TEXT});
}

Filter
filter_open(const Header *input)
{
	Filter filter = {.out = writer_stdout()};
	for (size_t i = 0; i < input->names.count; i++)
		add_column(&filter, input->names.items[i]);
	return filter;
}

Column
filter_column(Filter *filter, Str name)
{
	if (header_find(&filter->header, name) == NO_COLUMN)
		add_column(filter, name);
	return header_find(&filter->header, name);
}

void
filter_put_header(Filter *filter)
{
	for (size_t i = 0; i < filter->header.names.count; i++)
		put_field(&filter->out, filter->header.names.items[i]);
	end_row(&filter->out);
}

void
filter_begin(Filter *filter, const Row *input)
{
	size_t width = input->header->names.count;
	for (Column column = 0; column < filter->fields.count; column++)
		filter_set(filter, column, column < width ? input->fields[column] : STR(""));
}

void
filter_set(Filter *filter, Column column, Str value)
{
	filter->fields.items[column] = (struct FilterField){.type = FIELD_TEXT, .text = value};
}

void
filter_set_text(Filter *filter, Column column, Str text)
{
	filter->fields.items[column] = (struct FilterField){.type = FIELD_ANY_TEXT, .text = text};
}

void
filter_set_file(Filter *filter, Column column, Str path)
{
	filter->fields.items[column] = (struct FilterField){.type = FIELD_FILE, .text = path};
}

void
filter_set_time(Filter *filter, Column column, Nanos time)
{
	filter->fields.items[column] = (struct FilterField){.type = FIELD_TIME, .number = time};
}

void
filter_set_count(Filter *filter, Column column, int64_t count)
{
	filter->fields.items[column] = (struct FilterField){.type = FIELD_COUNT, .number = count};
}

void
filter_set_real(Filter *filter, Column column, double real)
{
	filter->fields.items[column] = (struct FilterField){.type = FIELD_REAL, .real = real};
}

void
filter_put(Filter *filter)
{
	for (size_t i = 0; i < filter->fields.count; i++) {
		const struct FilterField *field = &filter->fields.items[i];
		if (field->type == FIELD_TEXT)
			put_field(&filter->out, field->text);
		else if (field->type == FIELD_ANY_TEXT)
			put_text(&filter->out, field->text);
		else if (field->type == FIELD_FILE)
			put_file(&filter->out, field->text);
		else if (field->type == FIELD_TIME)
			put_time(&filter->out, field->number);
		else if (field->type == FIELD_COUNT)
			put_count(&filter->out, field->number);
		else
			put_real(&filter->out, field->real);
	}
	end_row(&filter->out);
}

void
filter_close(Filter *filter)
{
	writer_close(&filter->out);
}
