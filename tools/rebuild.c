#include "analyse/rebuild.h"

#include "base/cli.h"
#include "base/folder.h"
#include "predict/schedule/units.h"

static const char usage[] =
    "rebuild [-j JOBS] [-f FILE [-s]] (DIR | UNITS [SOURCES...])\n"
    "Rank the units that have sources by the longest wait after an edit to them.\n"
    "  -j JOBS  as cargo's -j; that of the recording DIR by default, or else unlimited\n"
    "  -f FILE  list the units that rebuild after an edit to this file instead\n"
    "  -s       sum that list up in one row\n";

static void
put_cost(TableWriter *out, Str name, EditCost cost)
{
	put_file(out, name);
	put_count(out, (int64_t)cost.rebuilds);
	put_time(out, cost.total);
	put_time(out, cost.wait);
	end_row(out);
}

static void
put_ranking(Rebuild *rebuild, Sources sources, const Setup *setup, TableWriter *out)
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

/* What the command line names. */
typedef struct {
	Build build;
	Setup setup;
	Sources sources;
	const char *sources_file;
	const char *file; /* as the sources call it; null for a ranking */
} EditInputs;

static EditInputs
read_recording(const char *folder, uint32_t jobs, const char *file)
{
	const Recording *recording = recording_open(folder, jobs);
	recording_need_graph(recording, "a rebuild");
	TableReader *table = recording_table(recording, "sources.tsv", "unit,file");
	if (!table)
		die("%s: no sources.tsv tells which unit reads which file; run 'cratetime record'", folder);
	Sources sources = sources_read(table, &recording->build);
	return (EditInputs){recording->build, recording->setup, sources, table->header.place.file,
	                    file ? source_name(find_workspace(folder, sources), sources, file) : NULL};
}

static EditInputs
read_tables(const char *path, uint32_t jobs, const char *file)
{
	Table units = table_load(one_path(path), UNIT_COLUMNS);
	Build build = units_read(&units);
	units_need_graph(&build, &units, "a rebuild");
	TableReader *table = table_open(cli_inputs(), "unit,file");
	return (EditInputs){
	    build, {.jobs = jobs}, sources_read(table, &build), table->header.place.file, file};
}

static bool *
find_readers(const EditInputs *inputs)
{
	bool *edited = xcalloc(inputs->build.units.count, sizeof *edited);
	if (!mark_readers(edited, inputs->sources, inputs->file))
		die_at((Place){inputs->sources_file, 0},
		       "no unit of this build reads '%s'; name a source of the workspace, or record a "
		       "build that includes it",
		       inputs->file);
	return edited;
}

int
main(int argc, char **argv)
{
	uint32_t jobs = 0;
	const char *file = NULL;
	bool summary = false;
	cli_start(argc, argv, usage);
	for (int option; (option = cli_option("j:f:s"));) {
		if (option == 'j')
			jobs = (uint32_t)cli_count(1, MAX_JOBS);
		else if (option == 'f')
			file = optarg;
		summary |= option == 's';
	}
	if (summary && !file)
		cli_misuse("option '-s' needs '-f'");
	const char *path = cli_operand("UNITS");
	EditInputs inputs =
	    is_folder(path) ? read_recording(path, jobs, file) : read_tables(path, jobs, file);
	Rebuild *rebuild = rebuild_new(&inputs.build);
	TableWriter out = writer_stdout();
	if (!file) {
		put_ranking(rebuild, inputs.sources, &inputs.setup, &out);
	} else if (summary) {
		EditCost cost = edit_cost(rebuild, find_readers(&inputs), &inputs.setup);
		put_header(&out, "file,rebuilds,total_ms,wait_ms");
		put_cost(&out, str_from(inputs.file), cost);
	} else {
		put_units(rebuild, find_readers(&inputs), &inputs.setup, &out);
	}
	writer_close(&out);
	return 0;
}
