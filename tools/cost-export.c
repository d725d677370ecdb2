#include "base/cli.h"
#include "present/export/build_trace.h"
#include "present/export/profile_trace.h"

static const char usage[] =
    "cost-export [-f trace|folded] [-n MOST] [-s SYMBOLS | -p] [FILE...]\n"
    "Write critpath's units, or raw profiles, as a trace for Perfetto or as folded stacks.\n"
    "  -f FORMAT   trace (the default), or folded for flame graph tools\n"
    "  -n MOST     keep this many events or symbols in a trace, the longest; 50000 by default\n"
    "  -s SYMBOLS  add the symbols in this table to their units\n"
    "  -p          the FILEs are raw profiles\n";

enum { TRACE, FOLDED };

static void
fold(Paths inputs, bool are_profiles, TableReader *symbols)
{
	CostTree tree = {0};
	for (size_t i = 0; are_profiles && i < inputs.count; i++) {
		Profile *profile = profile_open(inputs.items[i]);
		tree_add_profile(&tree, profile);
		profile_close(profile);
	}
	if (!are_profiles) {
		Table units = table_load(inputs, "unit,cost_ms");
		tree_add_build(&tree, &units, symbols);
	}
	TableWriter out = writer_stdout();
	put_folded(&tree, &out);
	writer_close(&out);
}

int
main(int argc, char **argv)
{
	static const char *const formats[] = {"trace", "folded"};
	size_t format = TRACE;
	size_t most = 50000;
	bool are_profiles = false;
	char *symbols_path = NULL;
	cli_start(argc, argv, usage);
	for (int option; (option = cli_option("f:n:s:p"));) {
		if (option == 'f')
			format = cli_choice(formats, COUNT_OF(formats));
		else if (option == 'n')
			most = (size_t)cli_count(1, INT32_MAX);
		else if (option == 's')
			symbols_path = optarg;
		else
			are_profiles = true;
	}
	if (are_profiles && symbols_path)
		cli_misuse("options '-s' and '-p' exclude each other");
	TableReader *symbols = symbols_path ? table_open(one_path(symbols_path), SYMBOL_COLUMNS) : NULL;
	if (format == FOLDED) {
		fold(cli_inputs(), are_profiles, symbols);
		return 0;
	}

	Trace trace = {0};
	if (are_profiles) {
		trace_profiles(&trace, cli_inputs(), most);
	} else {
		Table units = table_load(cli_inputs(), SCHEDULED_COLUMNS);
		trace_units(&trace, &units);
		if (symbols)
			trace_symbols(&trace, &units, symbols, most);
	}
	trace_close(&trace);
	return 0;
}
