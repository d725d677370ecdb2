#include "analyse/remedy/price.h"
#include "base/cli.h"
#include "base/path.h"
#include "trial/fix.h"

static const char usage[] =
    "remedy-try [-ct] [-b SECONDS] [-s SECONDS] REMEDIES [WORK RECORDING FOLDER [CARGO_ARG...]]\n"
    "Try remedies in the private copy of WORK, whose build is RECORDING, and write patches in "
    "FOLDER.\n"
    "  -c          only check the table of remedies\n"
    "  -t          the tests must give the same results\n"
    "  -b SECONDS  start nothing that would end later than this\n"
    "  -s SECONDS  so many of those are spent\n";

int
main(int argc, char **argv)
{
	FixOptions options = {0};
	bool only_checks = false;
	cli_start(argc, argv, usage);
	for (int option; (option = cli_option("ctb:s:"));) {
		only_checks |= option == 'c';
		options.runs_tests |= option == 't';
		if (option == 'b' || option == 's')
			*(option == 'b' ? &options.budget : &options.spent) =
			    cli_count(0, INT32_MAX) * NANOS_PER_SECOND;
	}
	program_name = "cratetime";
	Table remedies = table_load(one_path(cli_operand("REMEDIES")), REMEDY_COLUMNS ",edit");
	Candidates candidates = candidates_read(&remedies);
	if (only_checks)
		return 0;
	const char *work = cli_operand("WORK");
	Setup setup = recording_open(cli_operand("RECORDING"), 0)->setup;
	options.place = path_resolve(str_from(path_absolute(".")), str_from(cli_operand("FOLDER")));
	Words arguments = {0};
	words_add(&arguments, (const char *const *)argv + optind);
	prove_fixes(rig_open(lab_open(work, argv[0], arguments), setup), candidates, options);
	return 0;
}
