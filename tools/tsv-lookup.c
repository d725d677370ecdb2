#include "base/cli.h"
#include "base/table/lookup.h"

static const char usage[] = "tsv-lookup KEYS COLUMNS TABLE [FILE...]\n"
                            "Append COLUMNS from the row of TABLE that has the same KEYS.\n"
                            "In both lists, NAME=OTHER is a column that TABLE calls OTHER.\n";

int
main(int argc, char **argv)
{
	LookupRequest request;
	cli_start(argc, argv, usage);
	cli_option("");
	request.keys = str_split(str_from(cli_operand("KEYS")), ',');
	request.columns = str_split(str_from(cli_operand("COLUMNS")), ',');
	request.other = cli_operand("TABLE");
	if (!request.keys.count || !request.columns.count)
		cli_misuse("KEYS and COLUMNS must each name a column");

	look_up(cli_inputs(), &request);
	return 0;
}
