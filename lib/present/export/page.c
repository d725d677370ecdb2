#include "present/export/page.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/json/quote.h"
#include "base/path.h"
#include "base/table/index.h"
#include "present/export/packed.h"

/* Turns the comma after the last element, if there is one, into CLOSER. */
static void
close_list(Buf *out, const char *closer)
{
	out->len -= out->ptr[out->len - 1] == ',';
	buf_add(out, str_from(closer));
}

static void
add_deps(Buf *out, Str deps, const Interner *units)
{
	buf_add_char(out, '[');
	while (deps.len) {
		Id id = intern_find(units, str_trim(str_cut(&deps, ',')));
		if (id == NO_ID)
			continue;
		buf_add_int(out, id);
		buf_add_char(out, ',');
	}
	close_list(out, "]");
}

static void
add_value(Buf *out, const Row *row, Column column, const Interner *units)
{
	Str name = row->header->names.items[column];
	if (str_equal(name, STR("deps")))
		add_deps(out, row->fields[column], units);
	else if (!row->fields[column].len)
		buf_add(out, STR("null"));
	else if (str_ends(name, STR("_ms")))
		buf_printf(out, "%.3f", (double)row_millionths(row, column) / MILLION);
	else
		json_quote(out, row->fields[column]);
	buf_add_char(out, ',');
}

static bool
is_shown(Str column)
{
	return !str_starts(column, STR("cgu_"));
}

static void
add_table(Buf *out, const Table *table)
{
	const StrList *names = &table->header->names;
	Interner units = {0};
	if (header_find(table->header, STR("deps")) != NO_COLUMN)
		units = table_index(table, header_need(table->header, STR("unit")));
	buf_add(out, STR("{\"columns\":["));
	for (Column column = 0; column < names->count; column++) {
		if (!is_shown(names->items[column]))
			continue;
		json_quote(out, names->items[column]);
		buf_add_char(out, ',');
	}
	close_list(out, "],\"rows\":[");
	for (size_t i = 0; i < table->rows.count; i++) {
		buf_add(out, STR("\n["));
		for (Column column = 0; column < names->count; column++)
			if (is_shown(names->items[column]))
				add_value(out, &table->rows.items[i], column, &units);
		close_list(out, "],");
	}
	close_list(out, "]}");
	intern_free(&units);
}

/* OTHER_SIZE is that of the page without its data. */
static void
add_data(Buf *out, Paths tables, const Table *symbols, size_t other_size)
{
	buf_add_char(out, '{');
	for (size_t i = 0; i < tables.count; i++) {
		Table table = table_load(one_path(tables.items[i]), "");
		Str name = path_base(str_from(tables.items[i]));
		json_quote(out, str_cut(&name, '.'));
		buf_add_char(out, ':');
		add_table(out, &table);
		buf_add_char(out, ',');
	}
	if (symbols) {
		buf_add(out, STR("\"symbols\":"));
		add_packed_symbols(out, symbols, PAGE_BUDGET - MIN(other_size + out->len, PAGE_BUDGET));
	}
	close_list(out, "}\n");
}

void
put_page(const char *template, Paths tables, const Table *symbols)
{
	Str folder = str_between(template, path_base(str_from(template)).ptr);
	Buf before = {0};
	Buf after = {0};
	Buf *out = &before;
	for (Str rest = file_map(template); rest.len;) {
		Str line = str_cut(&rest, '\n');
		Str name = str_trim(line);
		if (str_equal(name, STR("<!--#data-->"))) {
			out = &after;
		} else if (str_eat(&name, STR("<!--#include ")) && str_eat_end(&name, STR("-->"))) {
			buf_add(out, file_map(format_text("%.*s%.*s", STR_ARG(folder), STR_ARG(name))));
		} else {
			buf_add(out, line);
			buf_add_char(out, '\n');
		}
	}
	if (out == &before)
		die("%s: no line says <!--#data-->; put one where the tables go", template);
	Buf data = {0};
	add_data(&data, tables, symbols, before.len + after.len);
	file_write(STDOUT_FILENO, "stdout", buf_str(&before));
	file_write(STDOUT_FILENO, "stdout", buf_str(&data));
	file_write(STDOUT_FILENO, "stdout", buf_str(&after));
}
