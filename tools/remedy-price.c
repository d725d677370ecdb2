#include "analyse/remedy/price.h"
#include "base/cli.h"

static const char usage[] =
    "remedy-price [-a] [-j JOBS] [-n TOP] DIR [FILE...]\n"
    "Rank a table of remedies by the wall time that each would take off a recorded build.\n"
    "  -a       keep those that save no more than the noise too\n"
    "  -j JOBS  price them at this -j, not that of the recording\n"
    "  -n TOP   print only the first TOP rows\n";

int
main(int argc, char **argv)
{
	uint32_t jobs = 0;
	size_t top = SIZE_MAX;
	bool keeps_all = false;
	cli_start(argc, argv, usage);
	for (int option; (option = cli_option("aj:n:"));) {
		if (option == 'j')
			jobs = (uint32_t)cli_count(1, MAX_JOBS);
		else if (option == 'n')
			top = (size_t)cli_count(1, INT32_MAX);
		keeps_all |= option == 'a';
	}
	const Recording *recording = recording_open(cli_operand("DIR"), jobs);
	recording_need_graph(recording, "pricing a change");
	Table remedies = table_load(cli_inputs(), REMEDY_COLUMNS);
	TableWriter out = writer_stdout();
	put_prices(recording, &remedies, top, keeps_all, &out);
	writer_close(&out);
	return 0;
}
