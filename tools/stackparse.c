#include "analyse/order/stacks.h"
#include "base/cli.h"

static const char usage[] = "stackparse [FILE...]\n"
                            "Turn folded stacks into a call graph: caller, callee and count.\n";

int
main(int argc, char **argv)
{
	cli_start(argc, argv, usage);
	cli_option("");
	CallGraph graph = stacks_read(cli_inputs());
	call_graph_keep_hot(&graph, 0, SIZE_MAX);
	TableWriter out = writer_stdout();
	call_graph_write(&graph, &out);
	writer_close(&out);
	return 0;
}
