#include "predict/schedule/rebuild.h"

#include "base/cli.h"
#include "base/graph/heap.h"
#include "predict/schedule/units.h"

static const char usage[] =
    "rebuild [-j JOBS] [-f FILE [-s]] UNITS [SOURCES...]\n"
    "Rank the units that have sources by the longest wait after an edit to them.\n"
    "  -j JOBS  as cargo's -j; without it cores are unlimited\n"
    "  -f FILE  list the units that rebuild after an edit to this file instead\n"
    "  -s       sum that list up in one row\n";

typedef struct {
	size_t rebuilds;
	Nanos total, wait;
} Outcome;

static Outcome
outcome_of(Rebuild *rebuild, const bool *edited, const Setup *setup)
{
	Nanos wait = rebuild_run(rebuild, edited, setup)->wall;
	return (Outcome){rebuild->dirty_count, rebuild->total, wait};
}

static void
put_outcome(TableWriter *out, Str name, Outcome outcome)
{
	put_text(out, name);
	put_count(out, (int64_t)outcome.rebuilds);
	put_time(out, outcome.total);
	put_time(out, outcome.wait);
	end_row(out);
}

static void
put_ranking(Rebuild *rebuild, TableReader *sources, const Setup *setup, TableWriter *out)
{
	const Build *build = rebuild->clean;
	size_t count = build->units.count;
	bool *listed = xcalloc(count, sizeof *listed);
	bool *edited = xcalloc(count, sizeof *edited);
	Outcome *outcomes = xcalloc(count, sizeof *outcomes);
	Id *by_name = intern_sorted(&build->names);
	Heap longest = {0};
	mark_readers(listed, build, sources, NULL);
	for (uint32_t rank = 0; rank < count; rank++) {
		Id id = by_name[rank];
		if (!listed[id] || build->units.items[id].kind == UNIT_RUN)
			continue;
		edited[id] = true;
		outcomes[id] = outcome_of(rebuild, edited, setup);
		edited[id] = false;
		heap_push(&longest, (HeapEntry){-outcomes[id].wait, rank, id});
	}
	put_header(out, "unit,rebuilds,total_ms,wait_ms");
	while (longest.count) {
		Id id = heap_pop(&longest).id;
		put_outcome(out, build_name(build, id), outcomes[id]);
	}
}

static void
put_units(Rebuild *rebuild, const bool *edited, const Setup *setup, TableWriter *out)
{
	const Schedule *schedule = rebuild_run(rebuild, edited, setup);
	put_header(out, "unit,kind,cause,start_ms,finish_ms");
	for (size_t i = 0; i < schedule->count; i++) {
		Id id = schedule->order[i];
		if (!rebuild->dirty[id])
			continue;
		put_field(out, build_name(rebuild->clean, id));
		put_field(out, str_from(unit_kind_names[rebuild->clean->units.items[id].kind]));
		put_field(out, edited[id] ? STR("file") : STR("dependency"));
		put_time(out, schedule->slots[id].start);
		put_time(out, schedule->slots[id].finish);
		end_row(out);
	}
}

static bool *
readers_of(const char *file, const Build *build, TableReader *sources)
{
	bool *edited = xcalloc(build->units.count, sizeof *edited);
	if (!mark_readers(edited, build, sources, file))
		die_at((Place){sources->header.place.file, 0},
		       "no unit of this build reads '%s'; name a source of the workspace, or record a "
		       "build that includes it",
		       file);
	return edited;
}

int
main(int argc, char **argv)
{
	Setup setup = {0};
	const char *file = NULL;
	bool summary = false;
	cli_start(argc, argv, usage);
	for (int option; (option = cli_option("j:f:s"));) {
		if (option == 'j')
			setup.jobs = (uint32_t)cli_count(1, MAX_JOBS);
		else if (option == 'f')
			file = optarg;
		summary |= option == 's';
	}
	if (summary && !file)
		cli_misuse("option '-s' needs '-f'");
	Table units = table_load(one_path(cli_operand("UNITS")), UNIT_COLUMNS);
	Build build = units_read(&units);
	units_need_graph(&build, &units, "a rebuild");
	TableReader *sources = table_open(cli_inputs(), "unit,file");
	Rebuild *rebuild = rebuild_new(&build);
	TableWriter out = writer_stdout();
	if (!file) {
		put_ranking(rebuild, sources, &setup, &out);
	} else if (summary) {
		Outcome outcome = outcome_of(rebuild, readers_of(file, &build, sources), &setup);
		put_header(&out, "file,rebuilds,total_ms,wait_ms");
		put_outcome(&out, str_from(file), outcome);
	} else {
		put_units(rebuild, readers_of(file, &build, sources), &setup, &out);
	}
	writer_close(&out);
	return 0;
}
