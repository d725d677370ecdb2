#include "base/cli.h"
#include "schedule/simulate.h"
#include "schedule/units.h"
#include "table/filter.h"

static const char usage[] =
    "critpath [-j JOBS] [-c CORES] [-t THREADS] [-osuw] [FILE...]\n"
    "Simulate a cargo build from its units, and mark the critical path.\n"
    "  -j JOBS     as cargo's -j; without it cores are unlimited\n"
    "  -c CORES    share this many cores among the jobs\n"
    "  -t THREADS  give rustc a parallel frontend\n"
    "  -o          take the observed starts instead of simulating\n"
    "  -s          print one row: wall time and parallelism\n"
    "  -u          turn pipelining off\n"
    "  -w          let each unit take its whole cost_ms, whatever threads LLVM could get\n";

typedef struct {
	Setup setup;
	bool observed, summary;
	bool what_if; /* whether an option asks for another build than the observed one */
} Request;

static Request
read_options(void)
{
	Request request = {0};
	for (int option; (option = cli_option("j:c:t:osuw"));) {
		request.what_if |= !strchr("osw", option);
		if (option == 'j')
			request.setup.jobs = (uint32_t)cli_count(1, MAX_JOBS);
		else if (option == 'c')
			request.setup.cores = (uint32_t)cli_count(1, MAX_JOBS);
		else if (option == 't')
			request.setup.frontend_threads = (uint32_t)cli_count(1, 64);
		request.observed |= option == 'o';
		request.summary |= option == 's';
		request.setup.unpipelined |= option == 'u';
		request.setup.whole_units |= option == 'w';
	}
	if (request.observed && request.what_if)
		cli_misuse("option '-o' shows the build as it was, so it goes only with '-s'");
	return request;
}

static void
put_summary(const Schedule *schedule, Nanos unpipelined)
{
	Usage used = schedule_usage(schedule);
	TableWriter out = writer_stdout();
	put_header(&out, "wall_ms,unpipelined_ms,total_ms,parallelism,peak");
	put_time(&out, schedule->wall);
	put_time(&out, unpipelined);
	put_time(&out, used.total);
	put_real(&out, used.parallelism);
	put_count(&out, (int64_t)used.peak);
	end_row(&out);
	writer_close(&out);
}

static void
put_units(const Table *table, const Build *build, const Schedule *schedule)
{
	Filter filter = filter_open(table->header);
	Column start = filter_column(&filter, STR("start_ms"));
	Column rmeta = filter_column(&filter, STR("rmeta_ms"));
	Column finish = filter_column(&filter, STR("finish_ms"));
	Column slack = filter_column(&filter, STR("slack_ms"));
	Column critical = filter_column(&filter, STR("critical"));
	filter_put_header(&filter);
	for (Id id = 0; id < table->rows.count; id++) {
		const Slot *slot = &schedule->slots[id];
		const Unit *unit = &build->units.items[id];
		bool has_rmeta = unit->kind == UNIT_LIB || unit->frontend != UNKNOWN;
		filter_begin(&filter, &table->rows.items[id]);
		filter_set_time(&filter, start, slot->start);
		filter_set_time(&filter, rmeta, has_rmeta ? slot->rmeta : UNKNOWN);
		filter_set_time(&filter, finish, slot->finish);
		filter_set_time(&filter, slack, slot->slack);
		filter_set_count(&filter, critical, slot->slack == 0);
		filter_put(&filter);
	}
	filter_close(&filter);
}

int
main(int argc, char **argv)
{
	cli_start(argc, argv, usage);
	Request request = read_options();
	Table table = table_load(cli_inputs(), UNIT_COLUMNS);
	Build build = units_read(&table);
	if (request.what_if)
		units_need_graph(&build, &table, "a what-if");

	Schedule schedule;
	Nanos unpipelined = UNKNOWN;
	if (request.observed || build.blockers_only) {
		units_need_starts(&build, &table);
		schedule = schedule_observed(&build);
	} else {
		Simulator *simulator = simulator_new(&build);
		Setup without = request.setup;
		without.unpipelined = true;
		if (request.summary)
			unpipelined = simulate(simulator, &without)->wall;
		schedule = *simulate(simulator, &request.setup);
	}
	if (request.summary) {
		put_summary(&schedule, unpipelined);
	} else {
		schedule_find_slack(&schedule, &build, request.setup.unpipelined);
		put_units(&table, &build, &schedule);
	}
	return 0;
}
