#include "base/cli.h"
#include "base/table/scrub.h"

static const char usage[] = "tsv-scrub [-s ALIAS=FOLDER]... [FILE...]\n"
                            "Join tables under one header, and shorten the paths in them.\n"
                            "  -s ALIAS=FOLDER  write ALIAS where a path starts with FOLDER/\n";

int
main(int argc, char **argv)
{
	VEC(Shortening) shortenings = {0};
	cli_start(argc, argv, usage);
	while (cli_option("s:")) {
		if (!strchr(optarg, '='))
			cli_misuse("option '-s' needs ALIAS=FOLDER, not '%s'", optarg);
		Str folder = str_from(optarg);
		Str alias = str_cut(&folder, '=');
		while (str_eat_end(&folder, STR("/"))) {
		}
		if (folder.len)
			VEC_PUSH(shortenings, (Shortening){folder, alias});
	}
	TableWriter out = writer_stdout();
	scrub_table(table_open(cli_inputs(), ""), shortenings.items, shortenings.count, &out);
	writer_close(&out);
	return 0;
}
