#include "base/cli.h"
#include "record/build.h"
#include "record/process.h"
#include "record/replay.h"
#include "record/wrap.h"

static const char usage[] =
    "rustc-wrap (-w WORK [-s] [-p PACKAGES] | -r CAPTURE -o SCRATCH [-cm] [-k SECONDS] [-d "
    "OPTION]...)"
    " [-- ARG...]\n"
    "Capture every unit of a cargo build, or compile a captured unit again.\n"
    "  -w WORK      run cargo with the ARGs, building and capturing in this folder\n"
    "  -s           also keep each unit's costs and code, from which its symbols are found\n"
    "  -p PACKAGES  time LLVM's passes in these comma-separated packages, as in the members\n"
    "  -r CAPTURE   run this unit's rustc again, with the ARGs added\n"
    "  -o SCRATCH   put all its output in this folder\n"
    "  -c           make metadata only\n"
    "  -k SECONDS   the same, with a profile of query keys, if that takes no longer than this\n"
    "  -m           list its mono items in SCRATCH/mono.txt\n"
    "  -d OPTION    drop this option of rustc's, such as --emit or -Cincremental\n";

static void
read_replay_option(Replay *replay, int option)
{
	if (option == 'r') {
		replay->capture = optarg;
	} else if (option == 'o') {
		replay->scratch = optarg;
	} else if (option == 'c') {
		replay->check = true;
	} else if (option == 'k') {
		replay->check = replay->wants_keys = true;
		replay->limit = cli_count(0, INT32_MAX) * NANOS_PER_SECOND;
	} else if (option == 'm') {
		replay->mono_items = true;
	} else if (optarg[0] == '-' && strlen(optarg) > 2) {
		VEC_PUSH(replay->dropped, optarg);
	} else {
		cli_misuse("option '-d' needs an option such as -Cincremental, not '%s'", optarg);
	}
}

int
main(int argc, char **argv)
{
	Words words = {0};
	words_add(&words, (const char *const *)argv);
	program_name = "rustc-wrap";
	if (wrap_is_wanted())
		wrap_run(words);

	TimedBuild build = {.self = argv[0]};
	Replay replay = {0};
	bool builds = false;
	bool replays = false;
	cli_start(argc, argv, usage);
	for (int option; (option = cli_option("w:sp:r:o:ck:md:"));) {
		*(strchr("wsp", option) ? &builds : &replays) = true;
		if (option == 'w')
			build.work = optarg;
		else if (option == 's')
			build.wants_symbols = true;
		else if (option == 'p')
			build.packages = str_split(str_from(optarg), ',');
		else
			read_replay_option(&replay, option);
	}
	words_add_range(&build.arguments, words, (size_t)optind, words.count);
	replay.flags = build.arguments;
	if (builds ? replays || !build.work : !replay.capture || !replay.scratch)
		cli_misuse("give either '-w' alone, or '-r' with '-o'");
	if (replays)
		replay_check_scratch(replay.scratch);
	if (replay.wants_keys)
		return replay_with_keys(&replay) ? 0 : EXIT_DATA;
	process_end_like(builds ? build_capture(&build) : replay_run(&replay));
}
