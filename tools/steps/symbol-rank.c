#include "base/cli.h"
#include "present/report/dearest.h"

static const char usage[] =
    "symbol-rank [-n TOP | -s] [FILE...]\n"
    "Rank symbols by what they alone cost, and append total_ms, share, title, alone_ms and place.\n"
    "  -n TOP  print only the first TOP rows\n"
    "  -s      print one row instead: how the cost is concentrated\n";

int
main(int argc, char **argv)
{
	size_t top = SIZE_MAX;
	bool summarises = false;
	cli_start(argc, argv, usage);
	for (int option; (option = cli_option("n:s"));) {
		if (option == 'n')
			top = (size_t)cli_count(0, INT32_MAX);
		else
			summarises = true;
	}

	Dearest dearest = rank_symbols(table_open(cli_inputs(), COST_COLUMNS), summarises ? 0 : top);
	if (summarises) {
		TableWriter out = writer_stdout();
		put_concentration(&dearest, &out);
		writer_close(&out);
	} else {
		put_dearest(&dearest);
	}
	return 0;
}
