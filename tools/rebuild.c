#include "predict/schedule/rebuild.h"

#include "base/cli.h"
#include "predict/schedule/units.h"

static const char usage[] =
    "rebuild [-j JOBS] [-f FILE [-s]] UNITS [SOURCES...]\n"
    "Rank the units that have sources by the longest wait after an edit to them.\n"
    "  -j JOBS  as cargo's -j; without it cores are unlimited\n"
    "  -f FILE  list the units that rebuild after an edit to this file instead\n"
    "  -s       sum that list up in one row\n";

static void
put_cost(TableWriter *out, Str name, EditCost cost)
{
	put_text(out, name);
	put_count(out, (int64_t)cost.rebuilds);
	put_time(out, cost.total);
	put_time(out, cost.wait);
	end_row(out);
}

static void
put_ranking(Rebuild *rebuild, TableReader *sources, const Setup *setup, TableWriter *out)
{
	EditCosts costs = rank_edits(rebuild, sources, setup);
	put_header(out, "unit,rebuilds,total_ms,wait_ms");
	for (size_t i = 0; i < costs.count; i++)
		put_cost(out, build_name(rebuild->clean, costs.items[i].unit), costs.items[i]);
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
		EditCost cost = edit_cost(rebuild, readers_of(file, &build, sources), &setup);
		put_header(&out, "file,rebuilds,total_ms,wait_ms");
		put_cost(&out, str_from(file), cost);
	} else {
		put_units(rebuild, readers_of(file, &build, sources), &setup, &out);
	}
	writer_close(&out);
	return 0;
}
