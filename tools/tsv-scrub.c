#include "base/cli.h"
#include "base/table/scrub.h"

static const char usage[] =
    "tsv-scrub [-a] [-e COLUMNS] [-s ALIAS=FOLDER]... [FILE...]\n"
    "Join tables under one header, and shorten the paths in them.\n"
    "  -a               leave only the last name of any other absolute path\n"
    "  -e COLUMNS       write $NAME for an environment variable's value in these\n"
    "  -s ALIAS=FOLDER  write ALIAS where a path starts with FOLDER/\n";

static void
add_shortening(PathRules *rules, const char *text)
{
	if (!strchr(text, '='))
		cli_misuse("option '-s' needs ALIAS=FOLDER, not '%s'", text);
	Str folder = str_from(text);
	Str alias = str_cut(&folder, '=');
	while (str_eat_end(&folder, STR("/"))) {
	}
	if (folder.len)
		VEC_PUSH(rules->shortenings, (Shortening){folder, alias});
}

int
main(int argc, char **argv)
{
	PathRules rules = {0};
	StrList name_columns = {0};
	cli_start(argc, argv, usage);
	for (int option; (option = cli_option("ae:s:"));) {
		if (option == 'a')
			rules.hides_others = true;
		else if (option == 'e')
			name_columns = str_split(str_from(optarg), ',');
		else
			add_shortening(&rules, optarg);
	}
	TableWriter out = writer_stdout();
	scrub_table(table_open(cli_inputs(), ""), &rules, name_columns, &out);
	writer_close(&out);
	return 0;
}
