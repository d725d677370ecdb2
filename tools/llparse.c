#include "base/cli.h"
#include "read/ir/call_profile.h"
#include "read/ir/remarks.h"
#include "read/ir/tables.h"

static const char usage[] =
    "llparse [-u UNIT] [-w WEIGHTS | -c | -l | -p | -r] [FILE...]\n"
    "Turn LLVM's text IR into a table of functions, with their sizes and hashes.\n"
    "  -u UNIT     add a unit column\n"
    "  -w WEIGHTS  weigh instructions by this table, or as on cpu or nvptx\n"
    "  -c          print the calls instead\n"
    "  -l          print only names and lines, quickly\n"
    "  -p          print the call counts of profile-guided IR\n"
    "  -r          read rustc's inlining remarks instead of IR\n";

int
main(int argc, char **argv)
{
	Output out = {.table = writer_stdout()};
	char *weights = NULL;
	int mode = 0;
	cli_start(argc, argv, usage);
	for (int option; (option = cli_option("u:w:clpr"));) {
		if (option == 'u') {
			out.unit = optarg;
			continue;
		}
		if (mode && mode != option)
			cli_misuse("options '-%c' and '-%c' do not go together", mode, option);
		mode = option;
		weights = option == 'w' ? optarg : NULL;
	}

	if (mode == 'c') {
		write_calls(cli_inputs(), &out);
	} else if (mode == 'l') {
		write_lines(cli_inputs(), &out);
	} else if (mode == 'p') {
		write_call_profile(cli_inputs(), &out);
	} else if (mode == 'r') {
		write_remarks(cli_inputs(), &out);
	} else {
		WeightTables tables = weights_load(weights);
		write_functions(cli_inputs(), &tables, &out);
	}
	writer_close(&out.table);
	return 0;
}
