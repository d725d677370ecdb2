#include "base/cli.h"
#include "record/queue.h"

static const char usage[] =
    "unit-each BUILD UNITS COMMAND [ARG...]\n"
    "Run a command for each of the UNITS, in parallel, with a time limit for each.\n";

int
main(int argc, char **argv)
{
	cli_start(argc, argv, usage);
	cli_option("");
	Table build = table_load(one_path(cli_operand("BUILD")), QUEUE_BUILD_COLUMNS);
	if (!build.rows.count)
		die_at(build.header->place, "it has no row; 'unitparse -t build' writes one");
	Table units = table_load(one_path(cli_operand("UNITS")), QUEUE_COLUMNS);
	Words command = {0};
	VEC_PUSH(command, cli_operand("COMMAND"));
	words_add(&command, (const char *const *)argv + optind);
	return queue_run(&units, build.rows.items, command) ? 0 : EXIT_DATA;
}
