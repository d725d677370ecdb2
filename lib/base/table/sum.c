#include "base/table/sum.h"

#include <stdlib.h>

#include "base/rank.h"

enum { MAX_PIVOT_VALUES = 1000 };

/* A group that no row gave to an output. Its sum is zero, where that of empty fields is unknown. */
#define NO_ROWS INT64_MAX

typedef VEC(int64_t) Sums; /* by group */

typedef struct {
	const SumRequest *request;
	Interner groups;  /* the key fields, each followed by a tab */
	Interner outputs; /* the summed columns' names, or the pivot's values */
	VEC(Sums) sums;   /* by output; each as long as the last group that it has */
	Sums ranks;       /* what orders the groups: the first column, or all that the pivot spreads */
} Summing;

static void
add_to(Sums *sums, Id group, const Row *row, Column column, int64_t value)
{
	while (sums->count <= group)
		VEC_PUSH(*sums, NO_ROWS);
	int64_t *sum = &sums->items[group];
	if (*sum == NO_ROWS || *sum == UNKNOWN) {
		*sum = value;
		return;
	}
	if (value == UNKNOWN)
		return;
	if (llabs(*sum) >= INT64_MAX - llabs(value))
		row_refuse(row, column, "takes the sum past the limit of 9 million million");
	*sum += value;
}

static Id
output_named(Summing *summing, Str name)
{
	Id output = intern(&summing->outputs, name);
	if (output == summing->sums.count)
		VEC_PUSH(summing->sums, (Sums){0});
	return output;
}

static Id
pivot_output(Summing *summing, const Row *row, Column pivot)
{
	Str value = row->fields[pivot];
	Id output = output_named(summing, value.len ? value : STR("unknown"));
	if (output >= MAX_PIVOT_VALUES)
		row_refuse(row, pivot, "is past the limit of 1000 values to spread; make it a key instead");
	return output;
}

static void
add_rows(Summing *summing, TableReader *input)
{
	const SumRequest *request = summing->request;
	Columns keys = header_need_all(&input->header, request->keys);
	Columns summed = header_need_all(&input->header, request->summed);
	Column pivot = request->pivot.len ? header_need(&input->header, request->pivot) : NO_COLUMN;
	Buf key = {0};
	for (const Row *row; (row = table_next(input));) {
		Id group = intern(&summing->groups, row_key(&key, row, keys));
		for (Id i = 0; i < request->summed.count; i++) {
			int64_t value = row_millionths(row, summed.items[i]);
			Id output = pivot == NO_COLUMN ? i : pivot_output(summing, row, pivot);
			add_to(&summing->sums.items[output], group, row, summed.items[i], value);
			if (i == 0)
				add_to(&summing->ranks, group, row, summed.items[i], value);
		}
	}
	free(keys.items);
	free(summed.items);
	free(key.ptr);
}

static Ranked *
rank_groups(const Summing *summing)
{
	size_t count = intern_count(&summing->groups);
	Ranked *ranked = xcalloc(count, sizeof *ranked);
	for (Id id = 0; id < count; id++)
		ranked[id] = (Ranked){summing->ranks.items[id], intern_key(&summing->groups, id), id};
	rank(ranked, count);
	return ranked;
}

/* Times keep their six decimals; other sums have only those that they need. */
static void
put_sum(TableWriter *out, int64_t sum, bool is_time)
{
	put_time(out, sum);
	if (is_time || sum == UNKNOWN)
		return;
	Str written = buf_str(&out->pending);
	str_eat_end(&written, STR("\t"));
	while (str_eat_end(&written, STR("0"))) {
	}
	str_eat_end(&written, STR("."));
	out->pending.len = written.len;
	buf_add_char(&out->pending, '\t');
}

static void
put_names(const Summing *summing, const Id *outputs, TableWriter *out)
{
	const SumRequest *request = summing->request;
	for (size_t i = 0; i < request->keys.count; i++)
		put_field(out, request->keys.items[i]);
	for (size_t i = 0; i < summing->sums.count; i++) {
		buf_add(&out->pending, intern_key(&summing->outputs, outputs[i]));
		put_field(out, request->pivot.len ? STR("_ms") : STR(""));
	}
	if (!request->keys.count && !summing->sums.count) /* a header cannot be empty */
		put_field(out, request->summed.items[0]);
	end_row(out);
}

static void
put_group(const Summing *summing, const Id *outputs, const Ranked *group, TableWriter *out)
{
	bool spread = summing->request->pivot.len > 0;
	buf_add(&out->pending, group->name);
	for (size_t i = 0; i < summing->sums.count; i++) {
		const Sums *sums = &summing->sums.items[outputs[i]];
		int64_t sum = group->id < sums->count ? sums->items[group->id] : NO_ROWS;
		bool is_time = spread || str_ends(intern_key(&summing->outputs, outputs[i]), STR("_ms"));
		put_sum(out, sum == NO_ROWS ? 0 : sum, is_time);
	}
	end_row(out);
}

static void
add_known(Sums *to, Id group, const Sums *from, Id source)
{
	int64_t value = source < from->count ? from->items[source] : NO_ROWS;
	while (to->count <= group)
		VEC_PUSH(*to, NO_ROWS);
	if (value != NO_ROWS && value != UNKNOWN)
		to->items[group] = value + (to->items[group] == NO_ROWS ? 0 : to->items[group]);
}

/* Writes the groups past the top as fewer ones, which have only the kept keys. */
static void
put_rest(const Summing *all, const Id *outputs, const Ranked *ranked, TableWriter *out)
{
	const SumRequest *request = all->request;
	Summing rest = {.request = request, .outputs = all->outputs};
	Header kept = {.names = request->kept};
	Buf key = {0};
	for (size_t i = 0; i < all->sums.count; i++)
		VEC_PUSH(rest.sums, (Sums){0});
	for (size_t i = request->top; i < intern_count(&all->groups); i++) {
		Str fields = ranked[i].name;
		key.len = 0;
		for (size_t k = 0; k < request->keys.count; k++) {
			Str field = str_cut(&fields, '\t');
			if (header_find(&kept, request->keys.items[k]) != NO_COLUMN)
				buf_add(&key, field);
			buf_add_char(&key, '\t');
		}
		Id group = intern(&rest.groups, buf_str(&key));
		for (size_t k = 0; k < all->sums.count; k++)
			add_known(&rest.sums.items[k], group, &all->sums.items[k], ranked[i].id);
	}
	for (Id id = 0; id < intern_count(&rest.groups); id++)
		put_group(&rest, outputs, &(Ranked){0, intern_key(&rest.groups, id), id}, out);
	free(key.ptr);
}

void
sum_table(TableReader *input, const SumRequest *request, TableWriter *out)
{
	Summing summing = {.request = request};
	for (size_t i = 0; !request->pivot.len && i < request->summed.count; i++)
		output_named(&summing, request->summed.items[i]);
	add_rows(&summing, input);

	Id *outputs = intern_sorted(&summing.outputs);
	for (Id i = 0; !request->pivot.len && i < request->summed.count; i++)
		outputs[i] = i;
	Ranked *ranked = rank_groups(&summing);
	put_names(&summing, outputs, out);
	for (size_t i = 0; i < MIN(request->top, intern_count(&summing.groups)); i++)
		put_group(&summing, outputs, &ranked[i], out);
	if (request->kept.count)
		put_rest(&summing, outputs, ranked, out);
	free(ranked);
	free(outputs);
}
