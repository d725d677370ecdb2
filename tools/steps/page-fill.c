#include "base/cli.h"
#include "present/export/costs.h"
#include "present/export/page.h"

static const char usage[] = "page-fill [-s SYMBOLS] TEMPLATE [TABLE...]\n"
                            "Make one self-contained page of a template, its files and tables.\n"
                            "  -s SYMBOLS  add this table of symbols, packed to fit in 5 MB\n";

int
main(int argc, char **argv)
{
	char *symbols_path = NULL;
	cli_start(argc, argv, usage);
	while (cli_option("s:"))
		symbols_path = optarg;
	const char *template = cli_operand("TEMPLATE");
	Table symbols = symbols_path ? table_load(one_path(symbols_path), SYMBOL_COLUMNS) : (Table){0};
	put_page(template, cli_inputs(), symbols_path ? &symbols : NULL);
	return 0;
}
