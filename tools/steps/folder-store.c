#include <unistd.h>

#include "base/cli.h"
#include "record/store.h"

static const char usage[] =
    "folder-store (-s OWNER FOLDER | -d OWNER PLACE | -p DRAFT | -r SCRATCH | -c TABLES PLACE | -f "
    "PLACE)\n"
    "Put a recording in its place whole. OWNER is the process that will do so.\n"
    "  -s OWNER    make a scratch folder in FOLDER, and print its path\n"
    "  -d OWNER    make a draft of PLACE, and print its path\n"
    "  -p DRAFT    swap it for its place\n"
    "  -r SCRATCH  remove a scratch folder\n"
    "  -c TABLES   put a copy of this folder in its place\n"
    "  -f PLACE    only check that the folder of cratetime fix can go there\n";

int
main(int argc, char **argv)
{
	cli_start(argc, argv, usage);
	int mode = cli_option("s:d:p:r:c:f:");
	const char *value = optarg;
	pid_t owner = mode == 's' || mode == 'd' ? (pid_t)cli_count(1, INT32_MAX) : 0;
	if (!mode || cli_option(""))
		cli_misuse("give one of '-s', '-d', '-p', '-r', '-c' and '-f'");
	program_name = "cratetime";
	if (mode == 'p') {
		draft_publish(value, RECORDING_OUTPUT);
	} else if (mode == 'c') {
		publish_copy(value, cli_operand("PLACE"), RECORDING_OUTPUT);
	} else if (mode == 'f') {
		draft_for_exit(value, FIXES_OUTPUT);
	} else if (mode == 'r') {
		scratch_clear(value);
	} else {
		const char *path = mode == 's' ? scratch_make(cli_operand("FOLDER"), owner)
		                               : draft_begin(cli_operand("PLACE"), RECORDING_OUTPUT, owner);
		file_write(STDOUT_FILENO, "stdout", str_from(format_text("%s\n", path)));
	}
	return 0;
}
