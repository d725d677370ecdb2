#include "analyse/needs/chain.h"
#include "base/cli.h"

static const char usage[] =
    "why-needs FROM TO DIR\n"
    "Print a shortest chain of references from one item, module or crate to another,\n"
    "or to an instance of a generic.\n";

int
main(int argc, char **argv)
{
	cli_start(argc, argv, usage);
	cli_option("");
	Str from = str_from(cli_operand("FROM"));
	Str to = str_from(cli_operand("TO"));
	const char *recording = cli_operand("DIR");
	cli_end();
	if (str_equal(from, to))
		cli_misuse("FROM and TO are the same");

	TableWriter out = writer_stdout();
	put_chain(codebase_with_graph(recording_open(recording, 0)), from, to, &out);
	writer_close(&out);
	return 0;
}
