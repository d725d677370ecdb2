#include "base/cli.h"
#include "join/locate.h"
#include "read/cargo/depinfo.h"

static const char usage[] =
    "source-locate [-C FOLDER] [-m] DEP_INFO [FILE...]\n"
    "Append the file, line, derive and shape of each module and item that mmprof-dump -n lists.\n"
    "  -C FOLDER  where rustc ran; files are named from there\n"
    "  -m         read rustc's messages, and list the macros of its -Zmacro-stats instead\n";

int
main(int argc, char **argv)
{
	const char *folder = ".";
	bool wants_macros = false;
	cli_start(argc, argv, usage);
	for (int option; (option = cli_option("C:m"));) {
		if (option == 'C')
			folder = optarg;
		wants_macros |= option == 'm';
	}
	ModuleFiles modules = modules_locate(folder, depinfo_files(cli_operand("DEP_INFO")));
	if (wants_macros) {
		TableWriter out = writer_stdout();
		locate_macros(&modules, file_map(cli_inputs().items[0]), &out);
		writer_close(&out);
		return 0;
	}
	Table names = table_load(cli_inputs(), "path,symbol_kind");
	locate_names(&modules, &names);
	return 0;
}
