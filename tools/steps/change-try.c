#include "base/cli.h"
#include "load/recording.h"
#include "trial/change.h"

static const char usage[] =
    "change-try (-c | -w WORK -r RECORDING [-n RUNS]) FOLDER CHANGE... -- [CARGO_ARG...]\n"
    "Measure changes in a private copy.\n"
    "  -c            only check each CHANGE, and save its patch in FOLDER for the other form\n"
    "  -w WORK       the work folder of a whole build\n"
    "  -r RECORDING  the tables of that build\n"
    "  -n RUNS       stop after so many pairs of builds\n";

enum { USUAL_RUNS = 5 };

int
main(int argc, char **argv)
{
	size_t runs = USUAL_RUNS;
	const char *work = NULL;
	const char *recording = NULL;
	cli_start(argc, argv, usage);
	for (int option; (option = cli_option("cw:r:n:"));) {
		work = option == 'w' ? optarg : work;
		recording = option == 'r' ? optarg : recording;
		runs = option == 'n' ? (size_t)cli_count(1, INT32_MAX) : runs;
	}
	program_name = "cratetime";
	const char *folder = cli_operand("FOLDER");
	VEC(UserChange) changes = {0};
	for (const char *name; strcmp(name = cli_operand("CHANGE"), "--") != 0;) {
		UserChange change = read_change(name, folder, changes.count);
		VEC_PUSH(changes, change);
	}
	if (!work || !recording)
		return 0;
	Words arguments = {0};
	words_add(&arguments, (const char *const *)argv + optind);
	Setup setup = recording_open(recording, 0)->setup;
	Rig *rig = rig_open(lab_open(work, argv[0], arguments), setup);
	TableWriter out = writer_stdout();
	put_header(&out, MEASUREMENT_COLUMNS);
	bool all_built = true;
	for (size_t i = 0; i < changes.count; i++)
		all_built &= try_change(rig, changes.items[i], runs, &out);
	writer_close(&out);
	return all_built ? 0 : EXIT_DATA;
}
