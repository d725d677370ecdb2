#include "load/details.h"

#include "base/choice.h"
#include "predict/schedule/units.h"

static uint32_t
small_count(const Row *row, Column column)
{
	int64_t count = row_count(row, column);
	return (uint32_t)MIN(MAX(count, 0), UINT32_MAX);
}

static void
read_details(SymbolDetails *all, const Codebase *codebase, TableReader *names)
{
	Column unit = header_need(&names->header, STR("unit"));
	Column path = header_need(&names->header, STR("path"));
	Column members = header_find(&names->header, STR("members"));
	Column line = header_find(&names->header, STR("line"));
	Column shape = header_find(&names->header, STR("shape"));
	Column size = header_find(&names->header, STR("shape_size"));
	for (const Row *row;
	     (members != NO_COLUMN || line != NO_COLUMN) && (row = table_next(names));) {
		Id id = find_symbol(codebase, unit_of_row(&codebase->build, row, unit), row->fields[path]);
		if (id == NO_ID || (!row_text(row, members).len && !row_text(row, line).len))
			continue;
		all[id] = (SymbolDetails){0, small_count(row, line),
		                          find_choice(row_text(row, shape), SHAPE_NAMES, SHAPE_COUNT) %
		                              SHAPE_COUNT,
		                          small_count(row, size)};
		for (Str rest = row_text(row, members); str_cut(&rest, ' ').len;)
			all[id].members++;
	}
}

const SymbolDetails *
details_of(Recording *recording)
{
	if (recording->details)
		return recording->details;
	const Codebase *codebase = codebase_of(recording);
	recording->details = xcalloc(codebase->symbol_count, sizeof(SymbolDetails));
	TableReader *names = recording_table(recording, "names.tsv", "unit,path");
	if (names)
		read_details(recording->details, codebase, names);
	return recording->details;
}

void
add_title_and_place(Buf *out, Recording *recording, Id symbol)
{
	const Symbol *item = &codebase_of(recording)->symbols[symbol];
	uint32_t line = details_of(recording)[symbol].line;
	buf_add(out, str_from(title_of(item)));
	if (item->file.len && line)
		buf_printf(out, " (%.*s:%u)", STR_ARG(item->file), line);
	else if (item->file.len)
		buf_printf(out, " (%.*s)", STR_ARG(item->file));
}
