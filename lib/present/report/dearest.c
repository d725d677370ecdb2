#include "present/report/dearest.h"

#include <stdlib.h>

#include "base/table/filter.h"
#include "read/rust/defpath.h"
#include "read/symbol_rows.h"

/* Returns the least total that can still be among the TOP. */
static Nanos
keep_top(Dearest *dearest, size_t top)
{
	rank(dearest->symbols.items, dearest->symbols.count);
	dearest->symbols.count = MIN(dearest->symbols.count, top);
	return dearest->symbols.count ? VEC_LAST(dearest->symbols).value : INT64_MAX;
}

Dearest
rank_symbols(TableReader *symbols, size_t top)
{
	SymbolColumns columns = symbol_columns(&symbols->header);
	Dearest dearest = {.header = &symbols->header};
	Nanos least = 0;
	for (const Row *row; (row = table_next(symbols));) {
		SymbolRow symbol = symbol_row(&columns, row);
		Nanos total = work_total(symbol.work);
		dearest.has_rows = true;
		if (symbol.kind == SYMBOL_CRATE)
			continue;
		dearest.owned += total;
		VEC_PUSH(dearest.totals, (Ranked){.value = total});
		Nanos alone = total - symbol.shared;
		if (alone < least)
			continue;
		Id id = (Id)dearest.rows.count;
		VEC_PUSH(dearest.rows, row_copy(&dearest.arena, row));
		VEC_PUSH(dearest.symbols, (Ranked){alone, VEC_LAST(dearest.rows).fields[columns.path], id});
		if (dearest.symbols.count / 2 > top)
			least = keep_top(&dearest, top);
	}
	keep_top(&dearest, top);
	dearest.unowned = columns.total - dearest.owned;
	return dearest;
}

static double
share_of(const Dearest *dearest, Nanos time)
{
	return (double)time / (double)(dearest->owned + dearest->unowned);
}

void
put_dearest(const Dearest *dearest)
{
	const Header *header = dearest->header;
	Column name = header_find(header, STR("name"));
	Filter filter = filter_open(header);
	Column shown_name = filter_column(&filter, STR("name"));
	Column total = filter_column(&filter, STR("total_ms"));
	Column share = filter_column(&filter, STR("share"));
	Column title = filter_column(&filter, STR("title"));
	Column alone = filter_column(&filter, STR("alone_ms"));
	Column place = filter_column(&filter, STR("place"));
	filter_column(&filter, STR("callees_ms")); /* an older recording lacks it */
	filter_put_header(&filter);
	Buf text = {0};
	for (size_t i = 0; i < dearest->symbols.count; i++, text.len = 0) {
		const Ranked *symbol = &dearest->symbols.items[i];
		const Row *row = &dearest->rows.items[symbol->id];
		add_symbol_title(&text, symbol->name, row_text(row, name));
		filter_begin(&filter, row);
		if (!row_text(row, name).len)
			filter_set(&filter, shown_name, symbol->name);
		Nanos shared = time_in(row, "shared_ms");
		filter_set_time(&filter, alone, symbol->value);
		filter_set_time(&filter, total, symbol->value + MAX(shared, 0));
		filter_set_real(&filter, share, share_of(dearest, symbol->value + MAX(shared, 0)));
		char *file_and_line =
		    format_text("%s%s%s", text_in(row, "file").ptr, text_in(row, "line").len ? ":" : "",
		                text_in(row, "line").ptr);
		filter_set(&filter, place, str_from(file_and_line));
		filter_set(&filter, title, buf_str(&text));
		filter_put(&filter);
		free(file_and_line);
	}
	free(text.ptr);
	filter_close(&filter);
}

static Nanos
held_by_top(const Dearest *dearest, size_t percent)
{
	Nanos held = 0;
	for (size_t i = 0; i * 100 < dearest->totals.count * percent; i++)
		held += dearest->totals.items[i].value;
	return held;
}

void
put_concentration(Dearest *dearest, TableWriter *out)
{
	put_header(out, "symbols,total_ms,top1_share,top10_share,unowned_share");
	if (!dearest->has_rows)
		return;
	rank(dearest->totals.items, dearest->totals.count);
	put_count(out, (int64_t)dearest->totals.count);
	put_time(out, dearest->owned + dearest->unowned);
	put_real(out, share_of(dearest, held_by_top(dearest, 1)));
	put_real(out, share_of(dearest, held_by_top(dearest, 10)));
	put_real(out, share_of(dearest, dearest->unowned));
	end_row(out);
}
