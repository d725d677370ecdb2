#include "base/table/select.h"

#include <stdlib.h>

#include "base/rank.h"

void
split_renaming(Str text, Str *new_name, Str *old_name)
{
	*new_name = str_cut(&text, '=');
	*old_name = text.len ? text : *new_name;
}

static const char *
needed_columns(const Selection *selection)
{
	Buf needed = {0};
	for (size_t i = 0; i < selection->columns.count; i++) {
		Str new_name, old_name;
		split_renaming(selection->columns.items[i], &new_name, &old_name);
		buf_printf(&needed, "%.*s,", STR_ARG(old_name));
	}
	for (size_t i = 0; i < selection->conditions.count; i++)
		buf_printf(&needed, "%.*s,", STR_ARG(selection->conditions.items[i].column));
	buf_add(&needed, selection->order);
	return buf_cstr(&needed);
}

static Columns
put_names(const Header *header, const Selection *selection, TableWriter *out)
{
	Columns columns = {0};
	StrList names = selection->columns.count ? selection->columns : header->names;
	for (Column i = 0; i < names.count; i++) {
		Str new_name = names.items[i];
		Str old_name;
		if (selection->columns.count)
			split_renaming(names.items[i], &new_name, &old_name);
		VEC_PUSH(columns, selection->columns.count ? header_need(header, old_name) : i);
		put_text(out, new_name);
	}
	end_row(out);
	return columns;
}

static bool
is_wanted(const Row *row, const Selection *selection, const Columns *tested)
{
	for (size_t i = 0; i < tested->count; i++) {
		const Condition *condition = &selection->conditions.items[i];
		if (str_equal(row->fields[tested->items[i]], condition->value) == condition->is_negated)
			return false;
	}
	return true;
}

static void
put_fields(TableWriter *out, const Row *row, const Columns *columns)
{
	for (size_t i = 0; i < columns->count; i++)
		put_field(out, row->fields[columns->items[i]]);
}

/* Rows that wait for their order, each as its fields followed by tabs. */
typedef struct {
	VEC(Ranked) rows;
	TableWriter row;
	Arena arena;
} Held;

static void
hold(Held *held, const Row *row, const Columns *columns, Column order, bool is_ascending)
{
	int64_t value = row_millionths(row, order);
	held->row.pending.len = 0;
	put_fields(&held->row, row, columns);
	VEC_PUSH(held->rows, (Ranked){is_ascending && value != UNKNOWN ? -value : value,
	                              str_copy(&held->arena, buf_str(&held->row.pending)), 0});
}

void
select_table(Paths inputs, const Selection *selection, TableWriter *out)
{
	TableReader *input = table_open(inputs, needed_columns(selection));
	Columns columns = put_names(&input->header, selection, out);
	Columns tested = {0};
	for (size_t i = 0; i < selection->conditions.count; i++)
		VEC_PUSH(tested, header_need(&input->header, selection->conditions.items[i].column));
	Column order = selection->order.len ? header_need(&input->header, selection->order) : NO_COLUMN;
	Held held = {0};
	size_t left = selection->top;
	for (const Row *row; (row = table_next(input));) {
		if (!is_wanted(row, selection, &tested))
			continue;
		if (order != NO_COLUMN) {
			hold(&held, row, &columns, order, selection->is_ascending);
		} else if (left) {
			put_fields(out, row, &columns);
			end_row(out);
			left--;
		}
	}
	rank(held.rows.items, held.rows.count);
	for (size_t i = 0; i < MIN(left, held.rows.count); i++) {
		buf_add(&out->pending, held.rows.items[i].name);
		end_row(out);
	}
	free(columns.items);
	free(tested.items);
}
