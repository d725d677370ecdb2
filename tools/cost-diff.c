#include <unistd.h>

#include "analyse/diff/builds.h"
#include "analyse/diff/groups.h"
#include "base/cli.h"
#include "base/folder.h"
#include "base/text/human.h"

static const char usage[] =
    "cost-diff [-a] [-t LIMIT] OLD... [--] NEW...\n"
    "Compare recordings, or tables of mmprof-dump -g, and tell change from noise.\n"
    "  -a        take times as they are, not allowing for a slower or faster machine\n"
    "  -t LIMIT  exit with 3 if the build got slower by more than this: 5%, 2s or 500ms\n"
    "With more than one run on a side, -- stands between the sides.\n";

enum { EXIT_OVER_LIMIT = 3, EXIT_CANNOT_COMPARE = 4 };

static Limit
read_limit(const char *text)
{
	Str amount = str_from(text);
	bool is_share = str_eat_end(&amount, STR("%"));
	bool is_ms = !is_share && str_eat_end(&amount, STR("ms"));
	bool is_seconds = !is_share && !is_ms && str_eat_end(&amount, STR("s"));
	int64_t millionths;
	if (parse_millionths(str_trim(amount), &millionths) || millionths < 0 ||
	    millionths > INT64_MAX / 1000 || (millionths && !is_share && !is_ms && !is_seconds))
		cli_misuse("option '-t' takes a limit such as 5%%, 2s or 500ms, not '%s'", text);
	if (is_share)
		return (Limit){.share = (double)millionths / MILLION / 100};
	return (Limit){.time = is_ms ? millionths : millionths * 1000};
}

static Paths
read_sides(Runs *runs)
{
	Paths operands = cli_inputs();
	char **paths = xcalloc(operands.count, sizeof *paths);
	size_t dividers = 0;
	for (size_t i = 0; i < operands.count; i++) {
		if (strcmp(operands.items[i], "--") != 0)
			paths[runs->count++] = operands.items[i];
		else if (!dividers++)
			runs->old_count = runs->count;
	}
	if (!dividers && runs->count == 2)
		runs->old_count = 1;
	if (!runs->old_count || runs->old_count == runs->count || dividers > 1)
		cli_misuse("give OLD and NEW, or the runs of each with '--' between them");
	return (Paths){paths, runs->count};
}

static bool
are_folders(Paths paths)
{
	size_t folders = 0;
	for (size_t i = 0; i < paths.count; i++) {
		if (strcmp(paths.items[i], "-") != 0 && access(paths.items[i], F_OK) != 0)
			die_errno(paths.items[i]);
		folders += is_folder(paths.items[i]);
	}
	if (folders && folders < paths.count)
		die("a recording cannot be compared with a profile or a table; give only one sort");
	return folders > 0;
}

int
main(int argc, char **argv)
{
	double slowdown = 0;
	const char *limit_text = NULL;
	cli_start(argc, argv, usage);
	for (int option; (option = cli_option("at:"));) {
		if (option == 'a')
			slowdown = 1;
		else
			limit_text = optarg;
	}
	Limit limit = limit_text ? read_limit(limit_text) : (Limit){0};
	Runs runs = {0};
	Paths paths = read_sides(&runs);

	Comparison comparison;
	if (are_folders(paths)) {
		Recordings recordings = recordings_read(paths, runs);
		comparison = compare_builds(&recordings, slowdown);
	} else {
		comparison = compare_groups(paths, runs, slowdown);
		check_slowdown(&comparison, limit_text ? comparison.slowdown : 1);
	}
	TableWriter out = writer_stdout();
	put_comparison(&comparison, &out);
	writer_close(&out);

	if (comparison.doubt) {
		warn("cannot compare: %s", comparison.doubt);
		return EXIT_CANNOT_COMPARE;
	}
	const Difference *excess = limit_text ? find_excess(&comparison, limit) : NULL;
	if (!excess)
		return 0;
	warn("the %s grew by %s, which is over the limit of %s",
	     excess->level == LEVEL_WALL ? "wall time" : "work",
	     duration_text((Nanos)MIN(excess->estimate.change, 0x1p62)), limit_text);
	return EXIT_OVER_LIMIT;
}
