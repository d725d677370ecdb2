#include "base/cli.h"
#include "base/folder.h"
#include "load/recording.h"
#include "predict/schedule/units.h"
#include "predict/schedule/whatif.h"

static const char usage[] =
    "critpath [-j JOBS] [-c CORES] [-t THREADS] [-f UNIT=FACTOR]... [-x UNIT,DEP]... [-bouw] "
    "[-s | -r [-p PERCENT]] [-n RUNS] [DIR | FILE...]\n"
    "Simulate a cargo build from its units, or a recording's, and mark the critical path.\n"
    "  -j JOBS         as cargo's -j; without it cores are unlimited\n"
    "  -c CORES        share this many cores among the jobs\n"
    "  -t THREADS      give rustc a parallel frontend\n"
    "  -f UNIT=FACTOR  multiply a unit's times\n"
    "  -x UNIT,DEP     remove a dependency\n"
    "  -b              start units in the best order found, not in cargo's\n"
    "  -o              take the observed starts instead of simulating\n"
    "  -u              turn pipelining off\n"
    "  -w              let each unit take its whole cost_ms, whatever threads LLVM could get\n"
    "  -s              print one row: wall time and parallelism\n"
    "  -r              rank changes to units, edges and the whole build by what they save\n"
    "  -p PERCENT      of a unit's time that its change saves; 100 by default\n"
    "  -n RUNS         with -s, add the spread over cargo's random ties; with -r, try at most\n"
    "                  so many units and edges, 2500 by default\n";

enum { MAX_THREADS = 64, MAX_RUNS = 100000, MAX_FACTOR = 100, USUAL_TRIALS = 2500 };

typedef struct {
	Setup setup;
	StrList scalings, removals;
	bool best_order, observed, summary, ranking;
	bool what_if; /* whether an option asks for another build than the observed one */
	size_t runs;
	int64_t percent;
} PathRequest;

static void
read_option(PathRequest *request, int option)
{
	if (option == 'j')
		request->setup.jobs = (uint32_t)cli_count(1, MAX_JOBS);
	else if (option == 'c')
		request->setup.cores = (uint32_t)cli_count(1, MAX_JOBS);
	else if (option == 't')
		request->setup.frontend_threads = (uint32_t)cli_count(1, MAX_THREADS);
	else if (option == 'f')
		VEC_PUSH(request->scalings, str_from(optarg));
	else if (option == 'x')
		VEC_PUSH(request->removals, str_from(optarg));
	else if (option == 'n')
		request->runs = (size_t)cli_count(1, MAX_RUNS);
	else if (option == 'p')
		request->percent = cli_count(1, 100);
	request->best_order |= option == 'b';
	request->observed |= option == 'o';
	request->setup.unpipelined |= option == 'u';
	request->setup.whole_units |= option == 'w';
	request->summary |= option == 's';
	request->ranking |= option == 'r';
	request->what_if |= !strchr("osw", option);
}

static PathRequest
read_options(void)
{
	PathRequest request = {0};
	for (int option; (option = cli_option("j:c:t:f:x:bouwsn:rp:"));)
		read_option(&request, option);
	if (request.observed && request.what_if)
		cli_misuse("option '-o' shows the build as it was, so it goes only with '-s'");
	if (request.summary && request.ranking)
		cli_misuse("options '-s' and '-r' exclude each other");
	if (request.runs && !request.summary && !request.ranking)
		cli_misuse("option '-n' needs '-s' or '-r'");
	if (request.percent && !request.ranking)
		cli_misuse("option '-p' needs '-r'");
	return request;
}

static Id
unit_named(const Build *build, Str name)
{
	Id id = intern_find(&build->names, name);
	if (id == NO_ID)
		die("no unit is named '%.*s'; give a name from the column 'unit'", STR_ARG(name));
	return id;
}

static void
scale_unit(Build *build, Str scaling)
{
	const char *equals = str_find_last(scaling, STR("="));
	int64_t factor;
	if (!equals || parse_millionths(str_between(equals + 1, str_end(scaling)), &factor) ||
	    factor < 0 || factor > (int64_t)MAX_FACTOR * MILLION)
		cli_misuse("option '-f' takes UNIT=FACTOR, with a factor from 0 to %d", MAX_FACTOR);
	Id id = unit_named(build, str_between(scaling.ptr, equals));
	if (build->units.items[id].cost > MAX_BUILD_TIME / MAX_FACTOR)
		die("'%s' is too long to scale", build_name(build, id).ptr);
	unit_scale(build, id, (double)factor / MILLION);
}

static void
remove_edge(Build *build, Str removal)
{
	Str unit = str_cut(&removal, ',');
	if (!removal.len)
		cli_misuse("option '-x' takes UNIT,DEP");
	Id id = unit_named(build, unit);
	if (!build_unlink(build, id, unit_named(build, removal)))
		die("'%.*s' does not depend on '%.*s' directly; name one of its deps", STR_ARG(unit),
		    STR_ARG(removal));
}

static void
put_summary(const Schedule *schedule, Nanos unpipelined, const TieSpread *spread)
{
	Usage used = schedule_usage(schedule);
	TableWriter out = writer_stdout();
	put_header(
	    &out,
	    spread ? "wall_ms,unpipelined_ms,total_ms,parallelism,peak,fastest_ms,median_ms,slowest_ms"
	           : "wall_ms,unpipelined_ms,total_ms,parallelism,peak");
	put_time(&out, schedule->wall);
	put_time(&out, unpipelined);
	put_time(&out, used.total);
	put_real(&out, used.parallelism);
	put_count(&out, (int64_t)used.peak);
	if (spread) {
		put_time(&out, spread->fastest);
		put_time(&out, spread->median);
		put_time(&out, spread->slowest);
	}
	end_row(&out);
	writer_close(&out);
}

static void
put_units(const Table *table, const Build *build, Schedule *schedule, bool unpipelined)
{
	schedule_find_slack(schedule, build, unpipelined);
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

static void
put_ranking(const Build *build, const PathRequest *request)
{
	double factor = request->percent ? 1 - (double)request->percent / 100 : 0;
	ChangeList changes =
	    rank_changes(build, &request->setup, factor, request->runs ? request->runs : USUAL_TRIALS);
	TableWriter out = writer_stdout();
	put_header(&out, "change,unit,dep,wall_ms,saves_ms");
	for (size_t i = 0; i < changes.count; i++) {
		const Change *change = &changes.items[i];
		put_field(&out, str_from(change_names[change->kind]));
		put_field(&out, build_name(build, change->unit));
		put_field(&out, build_name(build, change->dep));
		put_time(&out, change->wall);
		put_time(&out, change->saves);
		end_row(&out);
	}
	writer_close(&out);
}

static void
put_observed(const Table *table, const Build *build, bool summary)
{
	units_need_starts(build, table);
	Schedule schedule = schedule_observed(build);
	if (summary)
		put_summary(&schedule, UNKNOWN, NULL);
	else
		put_units(table, build, &schedule, false);
}

static void
put_simulated(const Table *table, const Build *build, const PathRequest *request)
{
	const Setup *setup = &request->setup;
	Simulator *simulator = simulator_new(build);
	if (!request->summary) {
		put_units(table, build, simulate(simulator, setup), setup->unpipelined);
		return;
	}
	Setup without = *setup;
	without.unpipelined = true;
	Nanos unpipelined = simulate(simulator, &without)->wall;
	TieSpread spread = request->runs ? tie_spread(simulator, setup, request->runs) : (TieSpread){0};
	put_summary(simulate(simulator, setup), unpipelined, request->runs ? &spread : NULL);
}

/* A recording knows its machine's cores, and so whether its units had to share them. */
static Build
read_build(PathRequest *request, Paths inputs, Table *table)
{
	bool is_recording = inputs.count == 1 && is_folder(inputs.items[0]);
	const Recording *recording =
	    is_recording ? recording_open(inputs.items[0], request->setup.jobs) : NULL;
	*table = recording ? recording->units : table_load(inputs, UNIT_COLUMNS);
	if (recording && !request->observed && !request->setup.cores &&
	    !recording->build.blockers_only) {
		request->setup.cores = request->setup.jobs ? recording->setup.cores : UNLIMITED;
		return recording->build;
	}
	Build build = units_read(table);
	if (request->setup.cores != UNLIMITED)
		units_take_out_waits(&build, table);
	return build;
}

int
main(int argc, char **argv)
{
	cli_start(argc, argv, usage);
	PathRequest request = read_options();
	Table table;
	Build build = read_build(&request, cli_inputs(), &table);
	if (request.what_if)
		units_need_graph(&build, &table, "a what-if");
	for (size_t i = 0; i < request.scalings.count; i++)
		scale_unit(&build, request.scalings.items[i]);
	for (size_t i = 0; i < request.removals.count; i++)
		remove_edge(&build, request.removals.items[i]);
	if (request.best_order)
		request.setup.priorities = best_order(&build, &request.setup);

	if (request.observed || build.blockers_only)
		put_observed(&table, &build, request.summary);
	else if (request.ranking)
		put_ranking(&build, &request);
	else
		put_simulated(&table, &build, &request);
	return 0;
}
