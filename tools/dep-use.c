#include "analyse/needs/reliance.h"
#include "base/cli.h"

static const char usage[] = "dep-use [-p PACKAGE] DIR\n"
                            "Print how little of each dependency the crates of a recording use.\n"
                            "  -p PACKAGE  only for its crates\n";

int
main(int argc, char **argv)
{
	Str package = {0};
	cli_start(argc, argv, usage);
	while (cli_option("p:"))
		package = str_from(optarg);
	const char *recording = cli_operand("DIR");
	cli_end();

	TableWriter out = writer_stdout();
	put_reliances(codebase_with_graph(recording_open(recording, 0)), package, &out);
	writer_close(&out);
	return 0;
}
