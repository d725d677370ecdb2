#include "analyse/deps/tables.h"
#include "base/cli.h"

static const char usage[] =
    "dep-cost [-j JOBS] [-d | -s] DIR\n"
    "Print what each dependency and feature of a recording's members costs.\n"
    "  -j JOBS  simulate the savings at this -j, not that of the recording\n"
    "  -d       print the libraries that are built more than once\n"
    "  -s       print one row: the members against all the rest\n";

int
main(int argc, char **argv)
{
	void (*put)(Recording *, TableWriter *) = put_dependency_costs;
	uint32_t jobs = 0;
	cli_start(argc, argv, usage);
	for (int option; (option = cli_option("j:ds"));) {
		if (option == 'j')
			jobs = (uint32_t)cli_count(1, MAX_JOBS);
		else if (put != put_dependency_costs)
			cli_misuse("give only one of '-d' and '-s'");
		else
			put = option == 'd' ? put_duplicates : put_workspace_share;
	}
	const char *folder = cli_operand("DIR");
	cli_end();

	Recording *recording = recording_open(folder, jobs);
	if (put != put_workspace_share)
		recording_need_graph(recording, "weighing a dependency");
	TableWriter out = writer_stdout();
	put(recording, &out);
	writer_close(&out);
	return 0;
}
