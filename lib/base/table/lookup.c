#include "base/table/lookup.h"

#include "base/intern.h"
#include "base/table/filter.h"
#include "base/table/select.h"

/* The two sides of a list of renamings, each comma-separated. */
typedef struct {
	Buf here, there;
} Sides;

static Sides
split_sides(StrList renamings)
{
	Sides sides = {0};
	for (size_t i = 0; i < renamings.count; i++) {
		Str here, there;
		split_renaming(renamings.items[i], &here, &there);
		buf_printf(&sides.here, "%.*s,", STR_ARG(here));
		buf_printf(&sides.there, "%.*s,", STR_ARG(there));
	}
	return sides;
}

typedef struct {
	Interner keys;
	StrList values; /* by key: the fields, each followed by a tab */
	Buf text;
} Index;

static Index
index_other(const char *file, Sides *keys, Sides *added)
{
	Index index = {0};
	TableReader *other = table_open(
	    one_path(file), format_text("%s%s", buf_cstr(&keys->there), buf_cstr(&added->there)));
	Columns key_columns = header_need_all(&other->header, str_split(buf_str(&keys->there), ','));
	Columns value_columns = header_need_all(&other->header, str_split(buf_str(&added->there), ','));
	for (const Row *row; (row = table_next(other));) {
		Id id = intern(&index.keys, row_key(&index.text, row, key_columns));
		if (id == index.values.count)
			VEC_PUSH(index.values, STR(""));
		index.values.items[id] =
		    str_copy(&index.keys.arena, row_key(&index.text, row, value_columns));
	}
	return index;
}

void
look_up(Paths inputs, const LookupRequest *request)
{
	Sides keys = split_sides(request->keys);
	Sides added = split_sides(request->columns);
	Index index = index_other(request->other, &keys, &added);

	TableReader *input = table_open(inputs, buf_cstr(&keys.here));
	Columns key_columns = header_need_all(&input->header, str_split(buf_str(&keys.here), ','));
	Filter filter = filter_open(&input->header);
	Columns outputs = {0};
	for (Str rest = buf_str(&added.here); rest.len;)
		VEC_PUSH(outputs, filter_column(&filter, str_cut(&rest, ',')));
	filter_put_header(&filter);
	for (const Row *row; (row = table_next(input));) {
		Id id = intern_find(&index.keys, row_key(&index.text, row, key_columns));
		Str values = id < index.values.count ? index.values.items[id] : STR("");
		filter_begin(&filter, row);
		for (size_t i = 0; i < outputs.count; i++)
			filter_set(&filter, outputs.items[i], str_cut(&values, '\t'));
		filter_put(&filter);
	}
	filter_close(&filter);
}
