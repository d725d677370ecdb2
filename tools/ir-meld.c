#include "analyse/generics/meld.h"
#include "base/cli.h"

static const char usage[] =
    "ir-meld [-t] [-b TIMES] [-s SIZES] [FILE...]\n"
    "Find, in llparse's table, the generics whose instances are the same code.\n"
    "  -t        print one row for all of them together\n"
    "  -b TIMES  turn code into time, by this table's backend_ms\n"
    "  -s SIZES  take bytes from this table of function and bytes, instead of estimating them\n";

int
main(int argc, char **argv)
{
	MeldRequest request = {0};
	BackendTimes times;
	CodeSizes sizes;
	cli_start(argc, argv, usage);
	for (int option; (option = cli_option("tb:s:"));) {
		if (option == 'b') {
			times = backend_times_load(optarg);
			request.times = &times;
		} else if (option == 's') {
			sizes = code_sizes_load(optarg);
			request.sizes = &sizes;
		} else {
			request.total = true;
		}
	}
	TableWriter out = writer_stdout();
	write_melds(table_open(cli_inputs(), MELD_COLUMNS), &request, &out);
	writer_close(&out);
	return 0;
}
