#include "base/cli.h"
#include "join/scale.h"

static const char usage[] =
    "cost-scale UNITS [FILE...]\n"
    "Scale a deep profile's times to those that UNITS measured without it.\n";

int
main(int argc, char **argv)
{
	cli_start(argc, argv, usage);
	cli_option("");
	Table units = table_load(one_path(cli_operand("UNITS")), "unit,frontend_ms,backend_ms");
	Table costs = table_load(cli_inputs(), "unit,phase,self_ms");
	scale_costs(&costs, &units);
	return 0;
}
