#include "load/recording.h"

#include "base/folder.h"
#include "base/table/folder.h"
#include "load/contents.h"
#include "predict/model/price.h"
#include "predict/schedule/units.h"
#include "read/cargo/units.h"

Recording *
recording_open_folder(const char *folder)
{
	Recording *recording = xcalloc(1, sizeof *recording);
	Table summary = table_load_in(folder, "build.tsv", "");
	if (summary.header && !summary.rows.count)
		die_at(summary.header->place, "it has no row; run 'cratetime record'");
	if (summary.header && count_in(summary.rows.items, "format") > RECORDING_FORMAT)
		die_at((Place){summary.header->place.file, 0},
		       "the format is not %d; a newer cratetime may read it", RECORDING_FORMAT);
	*recording = (Recording){folder, summary.rows.items, .contents = contents_read(folder)};
	return recording;
}

TableReader *
recording_table(const Recording *recording, const char *name, const char *needed)
{
	contents_check(recording->folder, &recording->contents, name);
	return table_open_in(recording->folder, name, needed);
}

static UnitFacts
read_facts(const Row *row)
{
	Str package = unit_package(row);
	Str crate = text_in(row, "crate");
	return (UnitFacts){row, package, crate.len ? crate : package, count_in(row, "member") != 0, 1};
}

static uint32_t
count_in_summary(const Recording *recording, const char *column)
{
	int64_t count = recording->summary ? count_in(recording->summary, column) : 0;
	return (uint32_t)MIN(MAX(count, 0), MAX_JOBS);
}

Recording *
recording_open(const char *folder, uint32_t jobs)
{
	Recording *recording = recording_open_folder(folder);
	contents_check(folder, &recording->contents, "units.tsv");
	recording->units = table_load(path_in(folder, "units.tsv"), UNIT_COLUMNS);
	recording->build = units_read(&recording->units);
	recording->facts = xcalloc(recording->units.rows.count, sizeof(UnitFacts));
	for (Id id = 0; id < recording->units.rows.count; id++)
		recording->facts[id] = read_facts(&recording->units.rows.items[id]);
	uint32_t recorded = count_in_summary(recording, "jobs");
	recorded = recorded ? recorded : recorded_jobs(&recording->build);
	recording->cores = count_in_summary(recording, "cores");
	recording->setup.jobs = jobs ? jobs : recorded;
	if (recording->cores && recorded > recording->cores) {
		/* Each unit's times include its waits for a core. */
		for (Id id = 0; id < recording->build.units.count; id++)
			recording->facts[id].pace =
			    unit_pace(&recording->build.units.items[id], recording->facts[id].row);
		units_take_out_waits(&recording->build, &recording->units);
		recording->setup.cores = recording->setup.jobs == recorded ? recording->cores : UNLIMITED;
	}
	return recording;
}

void
recording_need_graph(const Recording *recording, const char *purpose)
{
	units_need_graph(&recording->build, &recording->units, purpose);
}

bool
is_unused_by(const Recording *recording, Id unit, Id dep)
{
	return str_list_has(unit_text(recording, unit, "unused"), build_name(&recording->build, dep));
}
