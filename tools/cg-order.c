#include "analyse/order/order_file.h"
#include "base/cli.h"

static const char usage[] =
    "cg-order [-c COUNT] [-n TOP] [-e | -s SIZES] [FILE...]\n"
    "Turn a call graph with counts into a symbol ordering file for the linker.\n"
    "  -c COUNT  keep only the edges with at least this count\n"
    "  -n TOP    keep only the TOP edges\n"
    "  -e        print the edges that are kept instead\n"
    "  -s SIZES  the program's symbols: a table of function and bytes\n";

int
main(int argc, char **argv)
{
	int64_t min_count = 1;
	size_t top = SIZE_MAX;
	bool edges_only = false;
	char *sizes = NULL;
	cli_start(argc, argv, usage);
	for (int option; (option = cli_option("c:n:es:"));) {
		if (option == 'c')
			min_count = cli_count(1, INT64_C(999999999999999999));
		else if (option == 'n')
			top = (size_t)cli_count(1, INT32_MAX);
		else if (option == 'e')
			edges_only = true;
		else
			sizes = optarg;
	}
	if (edges_only && sizes)
		cli_misuse("options '-e' and '-s' do not go together");

	TableReader *input = table_open(cli_inputs(), CALL_COLUMNS);
	CallGraph graph = call_graph_read(input);
	call_graph_keep_hot(&graph, min_count, top);
	TableWriter out = writer_stdout();
	if (edges_only) {
		call_graph_write(&graph, &out);
	} else if (!graph.edges.count) {
		die_at((Place){input->header.place.file, 0},
		       "no call has a count of %lld or more, so there is nothing to order",
		       (long long)min_count);
	} else {
		CodeSizes program = sizes ? code_sizes_load(sizes) : (CodeSizes){0};
		write_order_file(&graph, sizes ? &program : NULL, &out);
	}
	writer_close(&out);
	return 0;
}
