#include "base/cli.h"
#include "base/table/select.h"

static const char usage[] =
    "tsv-pick [-c COLUMNS] [-w CONDITION]... [-a COLUMN | -d COLUMN] [-n TOP] [FILE...]\n"
    "Choose a table's columns and rows by name, and order the rows.\n"
    "  -c COLUMNS    keep these, in this order; NEW=OLD renames one\n"
    "  -w CONDITION  keep rows where COLUMN=VALUE, or COLUMN!=VALUE\n"
    "  -a COLUMN     order by this number, ascending\n"
    "  -d COLUMN     order by this number, descending\n"
    "  -n TOP        print only the first TOP rows\n";

static Condition
read_condition(const char *text)
{
	Condition condition = {.value = str_from(text)};
	condition.column = str_cut(&condition.value, '=');
	condition.is_negated = str_eat_end(&condition.column, STR("!"));
	if (!strchr(text, '=') || !condition.column.len)
		cli_misuse("option '-w' needs COLUMN=VALUE or COLUMN!=VALUE, not '%s'", text);
	return condition;
}

int
main(int argc, char **argv)
{
	Selection selection = {.top = SIZE_MAX};
	cli_start(argc, argv, usage);
	for (int option; (option = cli_option("c:w:a:d:n:"));) {
		if (option == 'c') {
			selection.columns = str_split(str_from(optarg), ',');
		} else if (option == 'w') {
			VEC_PUSH(selection.conditions, read_condition(optarg));
		} else if (option == 'n') {
			selection.top = (size_t)cli_count(0, INT32_MAX);
		} else {
			selection.order = str_from(optarg);
			selection.is_ascending = option == 'a';
		}
	}

	TableWriter out = writer_stdout();
	select_table(cli_inputs(), &selection, &out);
	writer_close(&out);
	return 0;
}
