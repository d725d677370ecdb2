#include "base/cli.h"
#include "join/scale.h"

static const char usage[] =
    "cost-scale [-t TIMED] UNITS [FILE...]\n"
    "Scale a deep profile's times to those that UNITS measured without it.\n"
    "  -t TIMED  give each stage the time that it has in this profile of the measured build\n";

int
main(int argc, char **argv)
{
	Table timed = {0};
	cli_start(argc, argv, usage);
	while (cli_option("t:"))
		timed = table_load(one_path(optarg), "unit,phase,stage,self_ms");
	Table units = table_load(one_path(cli_operand("UNITS")), "unit,frontend_ms,backend_ms");
	Table costs = table_load(cli_inputs(), "unit,phase,self_ms");
	scale_costs(&costs, timed.header ? &timed : NULL, &units);
	return 0;
}
