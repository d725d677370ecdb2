#include "base/table/scrub.h"

#include "base/path.h"

static bool
continues_path(char before)
{
	return is_word(before) || before == '.' || before == '-';
}

static void
put_scrubbed(TableWriter *out, Str field, const Shortening *shortenings, size_t count)
{
	Str rest = field;
	for (const char *slash; rest.len && (slash = memchr(rest.ptr, '/', rest.len));) {
		buf_add(&out->pending, str_between(rest.ptr, slash));
		rest = str_between(slash, str_end(field));
		size_t fit = slash > field.ptr && continues_path(slash[-1]) ? count : 0;
		while (fit < count && !path_eat_folder(&rest, shortenings[fit].folder))
			fit++;
		buf_add(&out->pending, fit < count ? shortenings[fit].alias : STR("/"));
		rest = str_skip(rest, fit == count);
	}
	put_field(out, rest);
}

void
scrub_table(TableReader *input, const Shortening *shortenings, size_t count, TableWriter *out)
{
	StrList names = input->header.names;
	for (size_t i = 0; i < names.count; i++)
		put_field(out, names.items[i]);
	end_row(out);
	for (const Row *row; (row = table_next(input)); end_row(out))
		for (size_t i = 0; i < names.count; i++)
			put_scrubbed(out, row->fields[i], shortenings, count);
}
