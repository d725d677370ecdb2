#include "analyse/split/proposal.h"
#include "analyse/split/tables.h"
#include "analyse/split/texts.h"
#include "base/cli.h"
#include "record/store.h"

static const char usage[] =
    "crate-split [-j JOBS] [-p PACKAGE] [-m MAP] [-o PLAN] [-C WORKSPACE] DIR\n"
    "Plan how to split the crates of a recording, and print a verdict on each.\n"
    "  -j JOBS       as cargo's -j; that of the recording by default\n"
    "  -p PACKAGE    consider only its crates\n"
    "  -m MAP        price this table of `module part` instead of searching\n"
    "  -o PLAN       write the plan's tables into this folder\n"
    "  -C WORKSPACE  read the sources here, if they are not around DIR or this folder\n";

enum { SHOWN_OBSTACLES = 20 };

#define PLAN_OUTPUT ((OutputKind){"a plan", "parts.tsv"})

typedef struct {
	uint32_t jobs;
	Str package;
	char *map;
	const char *plan, *workspace, *recording;
} SplitRequest;

static SplitRequest
read_request(void)
{
	SplitRequest request = {0};
	for (int option; (option = cli_option("j:p:m:o:C:"));) {
		if (option == 'j')
			request.jobs = (uint32_t)cli_count(1, MAX_JOBS);
		else if (option == 'p')
			request.package = str_from(optarg);
		else if (option == 'm')
			request.map = optarg;
		else
			*(option == 'o' ? &request.plan : &request.workspace) = optarg;
	}
	request.recording = cli_operand("DIR");
	cli_end();
	return request;
}

static void
check_findings(const Planner *planner, const SplitRequest *request)
{
	Place place = {request->recording, 0};
	if (!planner->findings.count && request->package.len)
		die_at(place, "no library or program of '%.*s' has symbols; record it with -p",
		       STR_ARG(request->package));
	if (!planner->findings.count)
		die_at(place, "no library or program has symbols; name a package to 'cratetime record -p'");
	const Finding *unsound = NULL;
	for (size_t i = planner->findings.count; i--;) {
		SplitVerdict verdict = planner->findings.items[i].verdict;
		if (verdict == VERDICT_NO_GRAPH)
			unsound = &planner->findings.items[i];
		else if (verdict != VERDICT_FOREIGN)
			return;
	}
	if (unsound)
		die_at(place, "cannot plan %s: %s", build_name(&planner->forecast.build, unsound->unit).ptr,
		       unsound->reason);
}

static _Noreturn void
refuse_proposal(const Planner *planner, const char *map)
{
	static const char *const wordings[OBSTACLE_COUNT][2] = {
	    {"needs", ", which closes a cycle of crates"},
	    {"must stay with", ", by the orphan rule"},
	    {"is declared in", ""},
	    {"needs", ", which stays in the program"}};
	const Symbol *symbols = planner->plan.codebase->symbols;
	size_t count = planner->blockers.count;
	for (size_t i = 0; i < MIN(count, SHOWN_OBSTACLES); i++) {
		Blocker blocker = planner->blockers.items[i];
		warn("%s: '%s' %s '%s'%s", file_name(map), title_of(&symbols[blocker.edge.from]),
		     wordings[blocker.obstacle][0], title_of(&symbols[blocker.edge.to]),
		     wordings[blocker.obstacle][1]);
	}
	die("%s: the split is impossible, for %zu reference%s; move or remove %s", file_name(map),
	    count, count == 1 ? "" : "s",
	    count == 1                ? "it"
	    : count > SHOWN_OBSTACLES ? "them (-o lists all in blockers.tsv)"
	                              : "them");
}

int
main(int argc, char **argv)
{
	cli_start(argc, argv, usage);
	SplitRequest request = read_request();
	Recording *recording = recording_open(request.recording, request.jobs);
	recording_need_graph(recording, "a split");
	const char *draft = request.plan ? draft_for_exit(request.plan, PLAN_OUTPUT) : NULL;
	Planner planner = planner_begin(recording);
	if (recording->setup.jobs == UNLIMITED)
		die_at((Place){request.recording, 0}, "nothing tells the number of jobs; give it with -j");
	bool is_possible = true;
	if (request.map) {
		Table map = table_load(one_path(request.map), MAP_COLUMNS);
		is_possible = planner_take_proposal(&planner, &map);
	} else {
		planner_search(&planner, request.package);
		check_findings(&planner, &request);
	}
	if (draft) {
		write_plan(&planner, draft, unchanged_workspace(&planner.plan, request.workspace));
		draft_publish(draft, PLAN_OUTPUT);
	}
	if (!is_possible)
		refuse_proposal(&planner, request.map);
	TableWriter out = writer_stdout();
	put_verdicts(&planner, &out);
	writer_close(&out);
	return 0;
}
