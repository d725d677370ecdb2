#include "base/cli.h"
#include "join/link.h"

static const char usage[] =
    "edge-link UNITS NAMES [FILE...]\n"
    "Turn the units' references, from mmprof-dump -u UNIT -r, into edges between symbols.\n";

int
main(int argc, char **argv)
{
	cli_start(argc, argv, usage);
	cli_option("");
	char *units_file = cli_operand("UNITS");
	char *names_file = cli_operand("NAMES");

	Table units = table_load(one_path(units_file), "unit,crate,deps");
	Names names = names_load(names_file);
	TableWriter out = writer_stdout();
	link_references(table_open(cli_inputs(), "unit,from,to"), &units, &names, &out);
	writer_close(&out);
	return 0;
}
