#include "base/cli.h"
#include "present/report/phases.h"

static const char usage[] =
    "phase-sum [FILE...]\n"
    "Sum a build's units by phase: frontend, metadata, backend, link and the rest.\n";

int
main(int argc, char **argv)
{
	cli_start(argc, argv, usage);
	cli_option("");

	TableWriter out = writer_stdout();
	put_phase_totals(table_open(cli_inputs(), "frontend_ms,cost_ms"), &out);
	writer_close(&out);
	return 0;
}
