#include "base/table/scrub.h"

#include <stdlib.h>

void
scrub_table(TableReader *input, const PathRules *rules, StrList name_columns, TableWriter *out)
{
	StrList names = input->header.names;
	Secrets *secrets = xcalloc(names.count, sizeof *secrets);
	for (size_t i = 0; i < name_columns.count; i++) {
		Column column = header_find(&input->header, name_columns.items[i]);
		if (column != NO_COLUMN)
			secrets[column] = secrets_find();
	}
	for (size_t i = 0; i < names.count; i++)
		put_field(out, names.items[i]);
	end_row(out);
	Buf field = {0};
	for (const Row *row; (row = table_next(input)); end_row(out)) {
		for (size_t i = 0; i < names.count; i++, field.len = 0) {
			add_without_paths(&field, row->fields[i], rules);
			add_without_secrets(&out->pending, buf_str(&field), secrets[i]);
			put_field(out, STR(""));
		}
	}
	free(field.ptr);
	free(secrets);
}
