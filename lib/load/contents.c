#include "load/contents.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/folder.h"
#include "base/path.h"
#include "base/table/folder.h"
#include "base/table/index.h"
#include "base/table/writer.h"
#include "base/text/human.h"

#define CONTENTS "contents.tsv"
#define REMEDY "; run 'cratetime record', or to go on with edits of your own, delete " CONTENTS

/* A spreadsheet may have rounded each time to two decimals, or to three digits. */
enum { ROUNDING_OF_A_ROW = NANOS_PER_MS / 200, ROUNDING_PERCENT = 1 };

enum { DIGEST_BLOCK = 1 << 16 };

/* In each unit, these columns of a table add up to a column of units.tsv, or to less. */
typedef struct {
	const char *table, *columns[2], *whole;
	bool may_be_less;
} SumRule;

static const SumRule SUM_RULES[] = {
    {"symbols.tsv", {"frontend_ms", "metadata_ms"}, "frontend_ms", false},
    {"symbols.tsv", {"backend_ms", ""}, "backend_ms", false},
    {"cgus.tsv", {"backend_ms", ""}, "backend_ms", false},
    {"mono.tsv", {"backend_ms", ""}, "backend_ms", false},
    {"tasks.tsv", {"frontend_ms", ""}, "frontend_ms", true},
};

/* It may differ between releases. That only costs the time of the full check. */
static Str
quick_digest(const char *path)
{
	static char block[DIGEST_BLOCK];
	uint64_t hashes[2] = {0};
	int fd = file_open(path);
	for (ssize_t got; (got = read(fd, block, sizeof block)) > 0;) {
		hashes[1] = hash_bytes((Str){block, (size_t)got});
		hashes[0] = hash_bytes(KEY_OF(hashes));
	}
	close(fd);
	return str_from(format_text("h%016" PRIx64, hashes[0]));
}

static int64_t
count_rows(const char *path)
{
	int64_t rows = 0;
	for (TableReader *table = table_open(one_path(path), ""); table_next(table);)
		rows++;
	return rows;
}

void
contents_write(const char *folder)
{
	Words tables = folder_list_ending(folder, STR(".tsv"));
	TableWriter out = writer_create(format_text("%s/" CONTENTS, folder));
	put_header(&out, "table,rows,digest");
	for (size_t i = 0; i < tables.count; i++) {
		Str name = path_base(str_from(tables.items[i]));
		if (str_is_listed(name, CONTENTS " build.tsv"))
			continue;
		put_text(&out, name);
		put_count(&out, count_rows(tables.items[i]));
		put_field(&out, quick_digest(tables.items[i]));
		end_row(&out);
	}
	writer_close(&out);
}

Table
contents_read(const char *folder)
{
	return table_load_in(folder, CONTENTS, "table,rows");
}

static void
check_sum(const char *path, const Row *unit, const SumRule *rule, Nanos sum, Nanos rows)
{
	Nanos whole = time_in(unit, rule->whole);
	Nanos slack = rows * ROUNDING_OF_A_ROW + sum / 100 * ROUNDING_PERCENT;
	if (rows && whole != UNKNOWN &&
	    (sum > whole + slack || (sum < whole - slack && !rule->may_be_less)))
		die("%s: the rows of %s add up to %s, but its %s in units.tsv is %s" REMEDY, path,
		    text_in(unit, "unit").ptr, duration_text(sum), rule->whole, duration_text(whole));
}

static void
check_sums(const char *folder, const char *path, const SumRule *rule)
{
	Table units = table_load(path_in(folder, "units.tsv"), "unit");
	Interner names = table_index(&units, header_need(units.header, STR("unit")));
	Nanos(*sums)[2] = xcalloc(units.rows.count, sizeof *sums); /* the time, and the rows */
	TableReader *table = table_open(one_path(path), "unit");
	Column unit = header_need(&table->header, STR("unit"));
	Column first = header_find(&table->header, str_from(rule->columns[0]));
	Column second = header_find(&table->header, str_from(rule->columns[1]));
	Nanos total = 0;
	for (const Row *row; (row = table_next(table));) {
		Id id = row_reference(row, unit, &names, &units);
		sums[id][0] += row_summand(row, first, &total) + row_summand(row, second, &total);
		sums[id][1]++;
	}
	for (Id id = 0; id < units.rows.count; id++)
		check_sum(path, &units.rows.items[id], rule, sums[id][0], sums[id][1]);
	free(sums);
	intern_free(&names);
}

/* Returns whether its bytes have changed. */
static bool
check_rows(const char *path, const Row *entry)
{
	if (access(path, F_OK) != 0)
		die("%s: this table of the recording is missing" REMEDY, path);
	if (str_equal(quick_digest(path), text_in(entry, "digest")))
		return false;
	int64_t rows = count_rows(path);
	if (rows != count_in(entry, "rows"))
		die("%s: it has %" PRId64 " row%s, and was recorded with %s" REMEDY, path, rows,
		    rows == 1 ? "" : "s", text_in(entry, "rows").ptr);
	return true;
}

void
contents_check(const char *folder, const Table *contents, const char *name)
{
	const Row *entries = contents->rows.items;
	bool have_units_changed = false;
	for (size_t i = 0; i < contents->rows.count; i++)
		if (str_equal(text_in(&entries[i], "table"), STR("units.tsv")))
			have_units_changed = check_rows(format_text("%s/units.tsv", folder), &entries[i]);
	for (size_t i = 0; i < contents->rows.count; i++) {
		const char *table = text_in(&entries[i], "table").ptr;
		const char *path = format_text("%s/%s", folder, table);
		if (strcmp(name, table) != 0 || !(check_rows(path, &entries[i]) || have_units_changed))
			continue;
		for (size_t k = 0; k < COUNT_OF(SUM_RULES); k++)
			if (strcmp(SUM_RULES[k].table, table) == 0)
				check_sums(folder, path, &SUM_RULES[k]);
	}
}
