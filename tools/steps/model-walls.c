#include "analyse/walls.h"
#include "base/cli.h"

static const char usage[] =
    "model-walls [-j JOBS] DIR [FILE...]\n"
    "Put a recording's wall time beside its replay, and beside each table of cost-model -v.\n"
    "  -j JOBS  do so at this -j too\n";

int
main(int argc, char **argv)
{
	uint32_t jobs = 0;
	cli_start(argc, argv, usage);
	while (cli_option("j:"))
		jobs = (uint32_t)cli_count(1, MAX_JOBS);
	const Recording *recording = recording_open(cli_operand("DIR"), 0);
	recording_need_graph(recording, "a replay");
	TableWriter out = writer_stdout();
	put_walls(recording, jobs, cli_inputs(), &out);
	writer_close(&out);
	return 0;
}
