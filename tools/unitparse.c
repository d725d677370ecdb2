
#include "base/cli.h"
#include "base/folder.h"
#include "read/cargo/reports.h"
#include "record/inputs.h"
#include "record/requests.h"

static const char usage[] =
    "unitparse [-t TABLE] [FILE | WORK]\n"
    "Print the units of a cargo build, from a timings report, a unit graph, a\n"
    "build-analysis log or a work folder of rustc-wrap.\n"
    "  -t TABLE  units (the default) or build; for a work folder also sources,\n"
    "            features or captures\n";

typedef enum { UNITS, BUILD, SOURCES, FEATURES, CAPTURES } TableChoice;

static const char *const table_names[] = {"units", "build", "sources", "features", "captures"};

int
main(int argc, char **argv)
{
	TableChoice table = UNITS;
	cli_start(argc, argv, usage);
	while (cli_option("t:"))
		table = (TableChoice)cli_choice(table_names, COUNT_OF(table_names));
	const char *path = optind < argc ? cli_operand("FILE") : "-";
	cli_end();

	WorkFolder work = {0};
	if (is_folder(path))
		work = work_read(path);
	else if (table == UNITS || table == BUILD)
		work.build = report_read(file_map(path), file_name(path));
	else
		cli_misuse("table '%s' needs a work folder", table_names[table]);
	cargo_name_units(&work.build);

	TableWriter out = writer_stdout();
	if (table == UNITS)
		cargo_put_units(&work.build, &out);
	else if (table == BUILD)
		cargo_put_build(&work.build, &out);
	else if (table == SOURCES)
		inputs_put_sources(&work, &out);
	else if (table == FEATURES)
		put_requests(&work, &out);
	else
		inputs_put_captures(&work, &out);
	writer_close(&out);
	return 0;
}
