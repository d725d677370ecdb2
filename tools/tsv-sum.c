#include "base/cli.h"
#include "base/table/sum.h"

static const char usage[] = "tsv-sum [-k KEYS] [-p COLUMN] [-n TOP [-r KEYS]] COLUMNS [FILE...]\n"
                            "Sum the comma-separated COLUMNS of a table, largest first.\n"
                            "  -k KEYS    one row for each value of these columns\n"
                            "  -p COLUMN  spread one _ms column over this column's values\n"
                            "  -n TOP     print only the first TOP rows\n"
                            "  -r KEYS    and then the rest, summed by these of the keys\n";

static void
check_request(const SumRequest *request)
{
	if (!request->summed.count)
		cli_misuse("COLUMNS is empty");
	if (request->pivot.len &&
	    (request->summed.count != 1 || !str_ends(request->summed.items[0], STR("_ms"))))
		cli_misuse("option '-p' spreads one column, whose name ends in _ms");
	Header keys = {.names = request->keys};
	for (size_t i = 0; i < request->kept.count; i++)
		if (header_find(&keys, request->kept.items[i]) == NO_COLUMN)
			cli_misuse("option '-r' takes some of the keys of '-k', not '%.*s'",
			           STR_ARG(request->kept.items[i]));
}

/* Adds NAMES to NEEDED, where none may be twice. */
static void
need_columns(Header *needed, StrList names, Buf *list)
{
	for (size_t i = 0; i < names.count; i++) {
		if (header_find(needed, names.items[i]) != NO_COLUMN)
			cli_misuse("column '%.*s' is named twice", STR_ARG(names.items[i]));
		VEC_PUSH(needed->names, names.items[i]);
		buf_printf(list, "%.*s,", STR_ARG(names.items[i]));
	}
}

int
main(int argc, char **argv)
{
	SumRequest request = {.top = SIZE_MAX};
	cli_start(argc, argv, usage);
	for (int option; (option = cli_option("k:p:n:r:"));) {
		if (option == 'k')
			request.keys = str_split(str_from(optarg), ',');
		else if (option == 'p')
			request.pivot = str_from(optarg);
		else if (option == 'r')
			request.kept = str_split(str_from(optarg), ',');
		else
			request.top = (size_t)cli_count(0, INT32_MAX);
	}
	request.summed = str_split(str_from(cli_operand("COLUMNS")), ',');
	check_request(&request);

	Header needed = {0};
	Buf list = {0};
	need_columns(&needed, request.keys, &list);
	need_columns(&needed, request.summed, &list);
	TableWriter out = writer_stdout();
	sum_table(table_open(cli_inputs(), buf_cstr(&list)), &request, &out);
	writer_close(&out);
	return 0;
}
