#include "base/cli.h"
#include "join/spread.h"

static const char usage[] =
    "cost-spread NAMES MACROS BACKEND [FILE...]\n"
    "Give one unit's instantiation and expansion to the symbols and macros that cause them.\n";

int
main(int argc, char **argv)
{
	cli_start(argc, argv, usage);
	cli_option("");
	UnitTables tables;
	tables.names = table_load(one_path(cli_operand("NAMES")), "path,derive");
	tables.macros = table_load(one_path(cli_operand("MACROS")), "macro,bytes");
	tables.backend = table_load(one_path(cli_operand("BACKEND")), "unit,symbol,self_ms,shared_ms");
	tables.frontend = table_load(cli_inputs(), SPREAD_COLUMNS);
	TableWriter out = writer_stdout();
	spread_costs(&tables, &out);
	writer_close(&out);
	return 0;
}
