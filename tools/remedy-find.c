#include "analyse/remedy/finder.h"
#include "base/choice.h"
#include "base/cli.h"

static const char usage[] =
    "remedy-find [-d NAME] [-j JOBS] [-k KIND]... DIR\n"
    "Print what might shorten a recorded build, as a table for remedy-price.\n"
    "  -d NAME  call the recording this in the commands that are suggested\n"
    "  -j JOBS  look at this -j, not that of the recording\n"
    "  -k KIND  look only for remedies of this kind\n";

static const char *const kinds[] = {"profile",      "split",  "edge",  "duplicate", "feature",
                                    "tests",        "item",   "macro", "generic",   "inline",
                                    "build-script", "linker", "cores"};

static void (*const finders[COUNT_OF(kinds)])(Finder *) = {
    find_profile_settings,  find_splits,          find_needless_edges, find_duplicates,
    find_needless_features, find_many_tests,      find_slow_items,     find_slow_macros,
    find_costly_generics,   find_forced_inlining, find_slow_scripts,   find_slow_linker,
    find_more_cores};

int
main(int argc, char **argv)
{
	uint32_t jobs = 0;
	uint32_t chosen = 0; /* a bit for each kind */
	const char *shown = NULL;
	cli_start(argc, argv, usage);
	for (int option; (option = cli_option("d:j:k:"));) {
		if (option == 'd')
			shown = optarg;
		else if (option == 'j')
			jobs = (uint32_t)cli_count(1, MAX_JOBS);
		else
			chosen |= 1U << cli_choice(kinds, COUNT_OF(kinds));
	}
	const char *folder = cli_operand("DIR");
	cli_end();
	Recording *recording = recording_open(folder, jobs);
	recording_need_graph(recording, "advice");
	Finder *finder = finder_open(recording, shown ? shown : folder);
	for (size_t kind = 0; kind < COUNT_OF(kinds); kind++)
		if (!chosen || chosen >> kind & 1)
			finders[kind](finder);
	finder_close(finder);
	return 0;
}
