#include "analyse/inline/report.h"
#include "base/cli.h"
#include "read/ir/backend_time.h"

static const char usage[] =
    "inline-cost [-a | -s | -W] [-O LEVEL] [-t THRESHOLD] [-r REMARKS] [-b TIMES] [-w WEIGHTS] "
    "[-u UNIT] [FILE...]\n"
    "InlineEstimate, from unoptimised LLVM IR, which calls are inlined and how much code that "
    "adds.\n"
    "  -a            print only how well the estimate agrees with the remarks\n"
    "  -s            sum by inlined function, most added code first\n"
    "  -W            print the weights, and read no IR\n"
    "  -O LEVEL      the optimisation level: 0, 1, 2, 3 (the default), s or z\n"
    "  -t THRESHOLD  show also what this threshold would change\n"
    "  -r REMARKS    LLVM's own verdicts, as llparse -r prints them\n"
    "  -b TIMES      turn -s's code into time, by this table's backend_ms\n"
    "  -w WEIGHTS    use this table of weights, or that for cpu or nvptx\n"
    "  -u UNIT       add a unit column, and take only this unit's remarks and times\n";

typedef struct {
	int mode; /* the letter of its option */
	char *remarks, *times, *weights;
	const char *unit;
} Options;

static Options
read_options(InlineRequest *request)
{
	Options options = {0};
	for (int option; (option = cli_option("asWO:t:r:b:w:u:"));) {
		if (option == 'O')
			request->level = (OptLevel)cli_choice(level_names, LEVEL_COUNT);
		else if (option == 't')
			request->other_threshold = cli_count(0, MILLION);
		else if (option == 'r')
			options.remarks = optarg;
		else if (option == 'b')
			options.times = optarg;
		else if (option == 'w')
			options.weights = optarg;
		else if (option == 'u')
			options.unit = optarg;
		else if (options.mode && options.mode != option)
			cli_misuse("options '-%c' and '-%c' do not go together", options.mode, option);
		else
			options.mode = option;
	}
	if (options.mode == 'a' && !options.remarks)
		cli_misuse("option '-a' needs the remarks that '-r' names");
	if (options.mode == 'a' && request->other_threshold != UNKNOWN)
		cli_misuse("options '-a' and '-t' do not go together");
	if (options.times && options.mode != 's')
		cli_misuse("option '-b' goes only with '-s'");
	return options;
}

int
main(int argc, char **argv)
{
	InlineRequest request = {.level = LEVEL_3, .other_threshold = UNKNOWN, .backend_time = UNKNOWN};
	cli_start(argc, argv, usage);
	Options options = read_options(&request);
	Output out = {.table = writer_stdout(), .unit = options.unit};
	request.weights = weights_load(options.weights);
	if (options.remarks)
		request.observations = observations_load(options.remarks, options.unit);
	if (options.times) {
		BackendTimes times = backend_times_load(options.times);
		request.backend_time = backend_time(&times, str_from(options.unit ? options.unit : ""));
	}

	if (options.mode == 'W') {
		cli_end();
		weights_write(&request.weights.tables[TARGET_CPU], &out.table);
	} else {
		request.kind = options.mode == 'a'   ? REPORT_AGREEMENT
		               : options.mode == 's' ? REPORT_CALLEES
		                                     : REPORT_SITES;
		write_inlining(cli_inputs(), &request, &out);
	}
	writer_close(&out.table);
	return 0;
}
