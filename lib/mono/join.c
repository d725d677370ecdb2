#include "mono/join.h"

#include "mono/fingerprint.h"
#include "mono/items.h"
#include "rust/mono_name.h"
#include "table/filter.h"

typedef struct {
	MonoItems items;
	Column unit, cgu, time, owner, subject; /* of the costs */
	Column item, def, new_owner, measured;  /* of the output; measured only if there are subjects */
	Filter filter;
	VEC(int64_t) weights, shares;
	Buf name, definition;
} Join;

static bool
is_to_divide(const Join *join, const Row *row)
{
	return row->fields[join->cgu].len && !row_text(row, join->owner).len;
}

static void
refuse_other_build(Join *join, const Table *costs)
{
	const Row *first = NULL;
	for (size_t i = 0; i < costs->rows.count; i++) {
		const Row *row = &costs->rows.items[i];
		if (row->fields[join->cgu].len &&
		    mono_in_cgu(&join->items, row_text(row, join->unit), row->fields[join->cgu]))
			return;
		if (!first && is_to_divide(join, row))
			first = row;
	}
	const Table *mono = join->items.table;
	if (first && mono->rows.count)
		row_refuse(
		    first, join->cgu,
		    format_text("is not in %s, nor is any other; the two come from different builds, "
		                "so make both in one run of rustc",
		                mono->header->place.file));
}

static void
put_share(Join *join, Str item, Str def, Nanos time, bool is_measured)
{
	filter_set(&join->filter, join->item, item);
	filter_set(&join->filter, join->def, def);
	filter_set(&join->filter, join->new_owner, def);
	filter_set_time(&join->filter, join->time, time);
	if (join->measured != NO_COLUMN)
		filter_set_time(&join->filter, join->measured, is_measured ? time : 0);
	filter_put(&join->filter);
}

static int64_t
weight_of(const MonoItems *items, const Row *row)
{
	if (items->weight == NO_COLUMN)
		return 1;
	row_name(row, items->weight);
	return row_time(row, items->weight);
}

static void
divide(Join *join, const IdList *among, Nanos time, bool is_measured)
{
	const MonoItems *items = &join->items;
	join->weights.count = 0;
	for (size_t i = 0; i < among->count; i++)
		VEC_PUSH(join->weights, weight_of(items, &items->table->rows.items[among->items[i]]));
	VEC_RESERVE(join->shares, among->count);
	apportion(MAX(time, 0), join->weights.items, among->count, join->shares.items);
	for (size_t i = 0; i < among->count; i++) {
		const Row *row = &items->table->rows.items[among->items[i]];
		put_share(join, row->fields[items->item], row->fields[items->def],
		          time == UNKNOWN ? UNKNOWN : join->shares.items[i], is_measured);
	}
}

/* Link-time optimisation works on other crates' functions, which are no mono items of this one. */
static void
put_unlisted_function(Join *join, Str function, Nanos time)
{
	join->name.len = join->definition.len = 0;
	add_without_hashes(&join->name, function);
	mono_definition(&join->definition, buf_str(&join->name));
	put_share(join, buf_str(&join->name), buf_str(&join->definition), time, true);
}

static void
put_cost(Join *join, const Row *row)
{
	Nanos time = row_time(row, join->time);
	Str unit = row_text(row, join->unit);
	Str cgu = row->fields[join->cgu];
	Str function = row_text(row, join->subject);
	const IdList *among = NULL;
	filter_begin(&join->filter, row);
	if (is_to_divide(join, row))
		among = function.len ? mono_of_function(&join->items, unit, cgu, function)
		                     : mono_in_cgu(&join->items, unit, cgu);
	if (among)
		divide(join, among, time, function.len > 0);
	else if (is_to_divide(join, row) && function.len)
		put_unlisted_function(join, function, time);
	else
		filter_put(&join->filter);
}

void
join_cgus(const Table *costs, const Table *mono, Column weight)
{
	Join join = {
	    .unit = header_find(costs->header, STR("unit")),
	    .cgu = header_need(costs->header, STR("cgu")),
	    .time = header_need(costs->header, STR("self_ms")),
	    .owner = header_find(costs->header, STR("owner")),
	    .subject = header_find(costs->header, STR("subject")),
	    .filter = filter_open(costs->header),
	};
	Column mono_unit = join.unit == NO_COLUMN ? NO_COLUMN : header_find(mono->header, STR("unit"));
	join.items = mono_index(mono, mono_unit, weight);
	refuse_other_build(&join, costs);

	join.item = filter_column(&join.filter, STR("item"));
	join.def = filter_column(&join.filter, STR("def"));
	join.new_owner = filter_column(&join.filter, STR("owner"));
	join.measured =
	    join.subject == NO_COLUMN ? NO_COLUMN : filter_column(&join.filter, STR("measured_ms"));
	filter_put_header(&join.filter);
	for (size_t i = 0; i < costs->rows.count; i++)
		put_cost(&join, &costs->rows.items[i]);
	filter_close(&join.filter);
}
