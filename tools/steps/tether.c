#include "base/cli.h"
#include "record/process.h"

static const char usage[] =
    "tether COMMAND [ARG...]\n"
    "Run a command, and kill all that it started if its caller ends or cancels it.\n";

int
main(int argc, char **argv)
{
	cli_start(argc, argv, usage);
	cli_option("");
	Words command = {0};
	VEC_PUSH(command, cli_operand("COMMAND"));
	words_add(&command, (const char *const *)argv + optind);
	tether_group();
	process_end_like(process_wait(process_start(command, SAME_STREAMS)));
}
