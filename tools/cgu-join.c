#include "base/cli.h"
#include "join/cgus.h"

static const char usage[] =
    "cgu-join [-w COLUMN] MONO [FILE...]\n"
    "Divide each codegen unit's time among its mono items, from monoparse.\n"
    "  -w COLUMN  by the weights in this column of MONO, not equally\n";

int
main(int argc, char **argv)
{
	const char *weight = NULL;
	cli_start(argc, argv, usage);
	while (cli_option("w:"))
		weight = optarg;
	Table mono = table_load(one_path(cli_operand("MONO")), "item,def,cgu");
	Column weights = weight ? header_need(mono.header, str_from(weight)) : NO_COLUMN;
	Table costs = table_load(cli_inputs(), "cgu,self_ms");
	join_cgus(&costs, &mono, weights);
	return 0;
}
