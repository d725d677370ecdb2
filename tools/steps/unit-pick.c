#include "base/cli.h"
#include "record/choose.h"

static const char usage[] = "unit-pick [-p PACKAGES] [FILE...]\n"
                            "Choose the units that deserve a deep profile, from critpath's table.\n"
                            "  -p PACKAGES  take these comma-separated packages too\n";

int
main(int argc, char **argv)
{
	StrList packages = {0};
	cli_start(argc, argv, usage);
	while (cli_option("p:"))
		packages = str_split(str_from(optarg), ',');
	Table units = table_load(cli_inputs(), CHOOSE_COLUMNS);
	TableWriter out = writer_stdout();
	choose_units(&units, packages, &out);
	writer_close(&out);
	return 0;
}
