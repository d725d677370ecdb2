#include "base/cli.h"
#include "join/charge.h"

static const char usage[] =
    "instance-blame [-s] INSTANCES [FILE...]\n"
    "Append who needs each row's item, and by which call, from the graph of instances.\n"
    "  -s  print self_ms summed by the symbols that need it instead\n";

int
main(int argc, char **argv)
{
	bool sums = false;
	cli_start(argc, argv, usage);
	while (cli_option("s"))
		sums = true;
	InstanceGraph graph =
	    instance_graph_read(table_open(one_path(cli_operand("INSTANCES")), INSTANCE_COLUMNS));
	TableReader *costs = table_open(cli_inputs(), "item,symbol");
	if (!sums) {
		put_blamed_rows(&graph, costs);
		return 0;
	}
	TableWriter out = writer_stdout();
	put_charges(&graph, costs, &out);
	writer_close(&out);
	return 0;
}
