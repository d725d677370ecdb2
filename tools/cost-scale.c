#include "attribute/scale.h"
#include "base/cli.h"

static const char usage[] =
    "cost-scale UNITS [FILE...]\n"
    "Scale a deep profile's times to those that UNITS measured without it.\n";

int
main(int argc, char **argv)
{
	cli_start(argc, argv, usage);
	cli_option("");
	char *units_file = cli_operand("UNITS");

	Table units = table_load((Paths){&units_file, 1}, "unit,frontend_ms,backend_ms");
	Table costs = table_load(cli_inputs(), "unit,phase,self_ms");
	scale_costs(&costs, &units);
	return 0;
}
