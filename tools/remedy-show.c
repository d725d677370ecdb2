#include <unistd.h>

#include "analyse/remedy/price.h"
#include "base/cli.h"
#include "present/report/advice.h"

static const char usage[] =
    "remedy-show [-b] [-j JOBS] DIR [FILE...]\n"
    "Put the rows of remedy-price into words.\n"
    "  -b       leave out the evidence and the commands\n"
    "  -j JOBS  the -j that they were priced at, if not that of the recording\n";

int
main(int argc, char **argv)
{
	uint32_t jobs = 0;
	bool is_brief = false;
	cli_start(argc, argv, usage);
	for (int option; (option = cli_option("bj:"));) {
		if (option == 'j')
			jobs = (uint32_t)cli_count(1, MAX_JOBS);
		is_brief |= option == 'b';
	}
	const Recording *recording = recording_open(cli_operand("DIR"), jobs);
	Table priced = table_load(cli_inputs(), PRICED_COLUMNS);
	Buf text = {0};
	lay_out_advice(&text, recording, &priced, is_brief, layout_for_stdout());
	file_write(STDOUT_FILENO, "stdout", buf_str(&text));
	return 0;
}
