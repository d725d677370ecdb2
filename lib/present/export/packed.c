#include "present/export/packed.h"

#include <stdlib.h>

#include "base/json/quote.h"
#include "base/rank.h"
#include "present/export/costs.h"

/* Bytes kept back in each group, for its entry of unnamed symbols. */
enum { REST_SIZE = 24 };

typedef struct {
	Id unit, module, file;
} PackedKey;

typedef struct {
	Buf numbers;
	int64_t unnamed, unnamed_times[2];
} PackedGroup;

typedef struct {
	Interner texts, tails, keys;
	Buf quoted_texts;
	VEC(PackedGroup) groups;
	size_t size;
} Packing;

static Id
text_number(Packing *packing, Str text)
{
	size_t known = intern_count(&packing->texts);
	Id id = intern(&packing->texts, text);
	if (id == known) {
		if (id)
			buf_add_char(&packing->quoted_texts, ',');
		json_quote(&packing->quoted_texts, text);
	}
	return id;
}

static void
add_numbers(Packing *packing, PackedGroup *group, const int64_t *numbers, size_t count)
{
	size_t before = group->numbers.len;
	for (size_t i = 0; i < count; i++) {
		buf_add_char(&group->numbers, group->numbers.len ? ',' : '[');
		buf_add_int(&group->numbers, numbers[i]);
	}
	packing->size += group->numbers.len - before;
}

static PackedGroup *
group_of(Packing *packing, PackedKey key)
{
	Id id = intern(&packing->keys, KEY_OF(key));
	if (id == packing->groups.count) {
		VEC_PUSH(packing->groups, (PackedGroup){0});
		add_numbers(packing, &VEC_LAST(packing->groups),
		            (int64_t[]){key.unit, key.module, key.file}, 3);
		packing->size += REST_SIZE;
	}
	return &packing->groups.items[id];
}

static Str
field(const Row *row, Str column)
{
	return row_text(row, header_find(row->header, column));
}

/* Frontend with metadata, and backend. */
static void
read_microseconds(const Row *symbol, int64_t times[2])
{
	times[0] = (known_time(symbol, "frontend_ms") + known_time(symbol, "metadata_ms") + 500) / 1000;
	times[1] = (known_time(symbol, "backend_ms") + 500) / 1000;
}

/* "impl Debug for " and "Config" each recur, where the whole does not. */
static size_t
head_length(Str name)
{
	const char *target = str_find(name, STR(" for "));
	const char *space = str_find(name, STR(" "));
	return target ? (size_t)(target - name.ptr) + 5 : space ? (size_t)(space - name.ptr) + 1 : 0;
}

static void
add_named(Packing *packing, const Row *symbol, PackedKey key)
{
	key.module = text_number(packing, symbol_module(symbol));
	key.file = text_number(packing, field(symbol, STR("file")));
	PackedGroup *group = group_of(packing, key);
	Str name = symbol_label(symbol);
	Str tail = str_skip(name, head_length(name));
	add_numbers(packing, group,
	            &(int64_t){text_number(packing, (Str){name.ptr, name.len - tail.len})}, 1);
	size_t known = intern_count(&packing->tails);
	if (intern(&packing->tails, tail) < known) {
		add_numbers(packing, group, &(int64_t){text_number(packing, tail)}, 1);
	} else { /* most never recur, and would not repay a number */
		size_t before = group->numbers.len;
		buf_add_char(&group->numbers, ',');
		json_quote(&group->numbers, tail);
		packing->size += group->numbers.len - before;
	}
	int64_t times[2];
	read_microseconds(symbol, times);
	add_numbers(packing, group, times, COUNT_OF(times));
}

static void
add_unnamed(Packing *packing, const Row *symbol, PackedKey unit_alone)
{
	PackedKey key = {unit_alone.unit, intern_find(&packing->texts, symbol_module(symbol)),
	                 intern_find(&packing->texts, field(symbol, STR("file")))};
	PackedGroup *group =
	    group_of(packing, intern_find(&packing->keys, KEY_OF(key)) == NO_ID ? unit_alone : key);
	int64_t times[2];
	read_microseconds(symbol, times);
	group->unnamed++;
	group->unnamed_times[0] += times[0];
	group->unnamed_times[1] += times[1];
}

static void
add_json(Buf *out, Packing *packing)
{
	buf_add(out, STR("{\"texts\":["));
	buf_add(out, buf_str(&packing->quoted_texts));
	buf_add(out, STR("],\"groups\":["));
	for (size_t i = 0; i < packing->groups.count; i++) {
		PackedGroup *group = &packing->groups.items[i];
		int64_t rest[] = {-1, group->unnamed, group->unnamed_times[0], group->unnamed_times[1]};
		add_numbers(packing, group, rest, group->unnamed ? COUNT_OF(rest) : 0);
		buf_add(out, i ? STR(",\n") : STR("\n"));
		buf_add(out, buf_str(&group->numbers));
		buf_add_char(out, ']');
		free(group->numbers.ptr);
	}
	buf_add(out, STR("]}"));
}

void
add_packed_symbols(Buf *out, const Table *symbols, size_t budget)
{
	Packing packing = {0};
	Id nothing = text_number(&packing, STR(""));
	Ranked *ranked = xcalloc(symbols->rows.count, sizeof *ranked);
	Id *units = xcalloc(symbols->rows.count, sizeof *units);
	for (Id id = 0; id < symbols->rows.count; id++) {
		const Row *symbol = &symbols->rows.items[id];
		int64_t times[2];
		read_microseconds(symbol, times);
		ranked[id] = (Ranked){times[0] + times[1], field(symbol, STR("symbol")), id};
		units[id] = text_number(&packing, field(symbol, STR("unit")));
		group_of(&packing, (PackedKey){units[id], nothing, nothing});
	}
	rank(ranked, symbols->rows.count);
	for (size_t i = 0; i < symbols->rows.count; i++) {
		const Row *symbol = &symbols->rows.items[ranked[i].id];
		PackedKey unit_alone = {units[ranked[i].id], nothing, nothing};
		if (packing.size + packing.quoted_texts.len < budget)
			add_named(&packing, symbol, unit_alone);
		else
			add_unnamed(&packing, symbol, unit_alone);
	}
	add_json(out, &packing);
	free(units);
	free(ranked);
}
