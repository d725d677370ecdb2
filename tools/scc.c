#include "base/cli.h"
#include "base/graph/components.h"
#include "base/graph/edges.h"
#include "base/table/writer.h"

static const char usage[] = "scc [-e] [FILE...]\n"
                            "Group the nodes of a graph, given as from and to, by their cycles.\n"
                            "  -e  print the edges between the components instead\n";

static void
put_nodes(const NamedGraph *named, Components components, TableWriter *out)
{
	Graph members = graph_group(components.of_node, named->graph.node_count, components.count);
	put_header(out, named->has_units ? "unit,node,component,size" : "node,component,size");
	for (Id component = 0; component < components.count; component++) {
		Ids nodes = graph_targets(&members, component);
		for (size_t i = 0; i < nodes.count; i++) {
			put_field(out, named->names[nodes.items[i]]);
			put_count(out, component);
			put_count(out, (int64_t)nodes.count);
			end_row(out);
		}
	}
}

static void
put_edges(const Graph *graph, Components components, TableWriter *out)
{
	Graph condensed = graph_condense(graph, components.of_node, components.count);
	put_header(out, "from,to");
	for (Id component = 0; component < components.count; component++) {
		Ids targets = graph_targets(&condensed, component);
		for (size_t i = 0; i < targets.count; i++) {
			put_count(out, component);
			put_count(out, targets.items[i]);
			end_row(out);
		}
	}
}

int
main(int argc, char **argv)
{
	bool condense = false;
	cli_start(argc, argv, usage);
	while (cli_option("e"))
		condense = true;
	NamedGraph named = edges_read(table_open(cli_inputs(), "from,to"));
	Components components = graph_components(&named.graph);
	TableWriter out = writer_stdout();
	if (condense)
		put_edges(&named.graph, components, &out);
	else
		put_nodes(&named, components, &out);
	writer_close(&out);
	return 0;
}
