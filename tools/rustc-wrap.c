#include "base/cli.h"
#include "record/build.h"
#include "record/process.h"
#include "record/replay.h"
#include "record/wrap.h"

static const char usage[] =
    "rustc-wrap (-w WORK | -r CAPTURE -o SCRATCH [-cm] [-d OPTION]...) [-- ARG...]\n"
    "Capture every unit of a clean cargo build, or compile a captured unit again.\n"
    "  -w WORK     run cargo with the ARGs, building and capturing in this new folder\n"
    "  -r CAPTURE  run this unit's rustc again, with the ARGs added\n"
    "  -o SCRATCH  put all its output in this folder\n"
    "  -c          make metadata only\n"
    "  -m          list its mono items in SCRATCH/mono.txt\n"
    "  -d OPTION   drop this option of rustc's, such as --emit or -Cincremental\n";

int
main(int argc, char **argv)
{
	Words words = {0};
	words_add(&words, (const char *const *)argv);
	program_name = "rustc-wrap";
	if (wrap_is_wanted())
		wrap_run(words);

	const char *work = NULL;
	Replay replay = {0};
	cli_start(argc, argv, usage);
	for (int option; (option = cli_option("w:r:o:cmd:"));) {
		if (option == 'w')
			work = optarg;
		else if (option == 'r')
			replay.capture = optarg;
		else if (option == 'o')
			replay.scratch = optarg;
		else if (option == 'c')
			replay.check = true;
		else if (option == 'm')
			replay.mono_items = true;
		else if (optarg[0] == '-' && strlen(optarg) > 2)
			VEC_PUSH(replay.dropped, optarg);
		else
			cli_misuse("option '-d' needs an option such as -Cincremental, not '%s'", optarg);
	}
	words_add_range(&replay.flags, words, (size_t)optind, words.count);
	bool replays = replay.capture || replay.scratch || replay.check || replay.mono_items ||
	               replay.dropped.count;
	if (work ? replays : !replay.capture || !replay.scratch)
		cli_misuse("give either '-w' alone, or '-r' with '-o'");
	process_end_like(work ? build_capture(work, argv[0], replay.flags) : replay_run(&replay));
}
