#include "join/cgus.h"

#include "base/table/filter.h"
#include "join/mono_items.h"
#include "read/demangle/definition.h"
#include "read/rust/mono_name.h"

/* Below this share of a CGU's time, unlisted functions are names that were not recognised. */
enum { LEAST_FOREIGN_PERCENT = 10 };

/* What LLVM measured in one CGU. */
typedef struct {
	Nanos listed, unlisted, rest;
	StrList functions; /* the unlisted ones */
	VEC(int64_t) times;
} Measured;

typedef struct {
	MonoItems items;
	Column unit, cgu, time, owner, subject; /* of the costs */
	Column item, def, new_owner, measured;  /* of the output; measured only if there are subjects */
	Columns carried, carried_to;            /* of the items, and of the output */
	Filter filter;
	VEC(int64_t) weights, shares;
	Buf name, definition;
	Nanos total;
	Interner cgus;
	VEC(Measured) measurements; /* by CGU */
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

static void
carry_over(Join *join, const Row *item)
{
	for (size_t i = 0; i < join->carried.count; i++)
		filter_set(&join->filter, join->carried_to.items[i],
		           item ? item->fields[join->carried.items[i]] : STR(""));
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
		carry_over(join, row);
		put_share(join, row->fields[items->item], row->fields[items->def],
		          time == UNKNOWN ? UNKNOWN : join->shares.items[i], is_measured);
	}
}

/* Link-time optimisation works on other crates' functions, which are no mono items of this one. */
static void
put_unlisted_function(Join *join, Str function, Nanos time, bool is_measured)
{
	join->name.len = join->definition.len = 0;
	add_respelled(&join->name, function, (CrateId){0}, STR(""));
	if (join->items.is_spelled_alike)
		add_definition_of_name(&join->definition, buf_str(&join->name));
	else
		mono_definition(&join->definition, buf_str(&join->name));
	carry_over(join, NULL);
	put_share(join, buf_str(&join->name), buf_str(&join->definition), time, is_measured);
}

static Measured *
measured_in(Join *join, const Row *row)
{
	Id id = intern(&join->cgus,
	               key_of_pair(&join->name, row_text(row, join->unit), row->fields[join->cgu]));
	if (id == join->measurements.count)
		VEC_PUSH(join->measurements, (Measured){0});
	return &join->measurements.items[id];
}

static void
note_measured(Join *join, const Row *row)
{
	Nanos time = row_summand(row, join->time, &join->total);
	Str function = row->fields[join->subject];
	Measured *cgu = measured_in(join, row);
	if (!function.len) {
		cgu->rest += time;
	} else if (mono_of_function(&join->items, row_text(row, join->unit), row->fields[join->cgu],
	                            function)) {
		cgu->listed += time;
	} else {
		cgu->unlisted += time;
		VEC_PUSH(cgu->functions, function);
		VEC_PUSH(cgu->times, time);
	}
}

/*
 * Under LTO a CGU holds other crates' code, whose size is not known. That takes as much of the
 * unmeasured TIME as it has of the measured. Returns what is left for the CGU's own items.
 */
static Nanos
put_foreign_shares(Join *join, const Row *row, Nanos time, bool has_items)
{
	const Measured *cgu = measured_in(join, row);
	if (time <= 0 || cgu->unlisted <= (has_items ? cgu->rest / 100 * LEAST_FOREIGN_PERCENT : 0))
		return time;
	Nanos parts[2];
	apportion(time, (int64_t[]){cgu->unlisted, has_items ? cgu->listed : 0}, 2, parts);
	VEC_RESERVE(join->shares, cgu->times.count);
	apportion(parts[0], cgu->times.items, cgu->times.count, join->shares.items);
	for (size_t i = 0; i < cgu->functions.count; i++)
		put_unlisted_function(join, cgu->functions.items[i], join->shares.items[i], false);
	return parts[1];
}

static void
put_unmeasured(Join *join, const Row *row, Nanos time)
{
	const IdList *among =
	    mono_in_cgu(&join->items, row_text(row, join->unit), row->fields[join->cgu]);
	Nanos left = put_foreign_shares(join, row, time, among != NULL);
	if (among)
		divide(join, among, left, false);
	else if (left == time)
		filter_put(&join->filter);
}

static void
put_cost(Join *join, const Row *row)
{
	Nanos time = row_time(row, join->time);
	Str function = row_text(row, join->subject);
	filter_begin(&join->filter, row);
	if (!is_to_divide(join, row)) {
		filter_put(&join->filter);
	} else if (!function.len) {
		put_unmeasured(join, row, time);
	} else {
		const IdList *among = mono_of_function(&join->items, row_text(row, join->unit),
		                                       row->fields[join->cgu], function);
		if (among)
			divide(join, among, time, true);
		else
			put_unlisted_function(join, function, time, true);
	}
}

/* What monoparse knows of an item beyond its name. */
static void
add_carried_columns(Join *join, const Header *items)
{
	for (Str rest = STR("defpath,exported,crates,data_bytes"); rest.len;) {
		Str name = str_cut(&rest, ',');
		if (header_find(items, name) == NO_COLUMN)
			continue;
		VEC_PUSH(join->carried, header_find(items, name));
		VEC_PUSH(join->carried_to, filter_column(&join->filter, name));
	}
}

void
join_cgus(const Table *costs, const Table *mono, Column weight)
{
	Column function = header_find(costs->header, STR("function"));
	Join join = {
	    .unit = header_find(costs->header, STR("unit")),
	    .cgu = header_need(costs->header, STR("cgu")),
	    .time = header_need(costs->header, STR("self_ms")),
	    .owner = header_find(costs->header, STR("owner")),
	    .subject = function != NO_COLUMN ? function : header_find(costs->header, STR("subject")),
	    .filter = filter_open(costs->header),
	};
	Column mono_unit = join.unit == NO_COLUMN ? NO_COLUMN : header_find(mono->header, STR("unit"));
	join.items = mono_index(mono, mono_unit, weight);
	join.items.is_spelled_alike = function != NO_COLUMN;
	refuse_other_build(&join, costs);
	for (size_t i = 0; join.subject != NO_COLUMN && i < costs->rows.count; i++)
		if (is_to_divide(&join, &costs->rows.items[i]))
			note_measured(&join, &costs->rows.items[i]);

	join.item = filter_column(&join.filter, STR("item"));
	join.def = filter_column(&join.filter, STR("def"));
	join.new_owner = filter_column(&join.filter, STR("owner"));
	add_carried_columns(&join, mono->header);
	join.measured =
	    join.subject == NO_COLUMN ? NO_COLUMN : filter_column(&join.filter, STR("measured_ms"));
	filter_put_header(&join.filter);
	for (size_t i = 0; i < costs->rows.count; i++)
		put_cost(&join, &costs->rows.items[i]);
	filter_close(&join.filter);
}
