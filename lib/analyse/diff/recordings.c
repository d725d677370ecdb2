#include "analyse/diff/recordings.h"

#include <stdlib.h>

#include "analyse/diff/inputs.h"
#include "base/table/index.h"
#include "read/symbol_rows.h"

/* Where one of a run's symbols went. */
typedef struct {
	UnitRows *rows;
	Id index;
} Shelf;

/* The symbol that ROW names in COLUMN, among the KEYS of the UNITS; NO_ID if it is not there. */
static Id
find_key(const Interner *keys, const Interner *units, const Row *row, const char *column)
{
	return intern_find_in(keys, intern_find(units, text_in(row, "unit")), text_in(row, column));
}

/* UNITS are the sightings of the rows of UNIT_TABLE. */
static void
read_symbols(Recordings *all, const Recording *recording, const Table *unit_table,
             const Sighting *units)
{
	Interner unit_names = table_index(unit_table, header_need(unit_table->header, STR("unit")));
	Table symbols = table_rest(recording_table(recording, "symbols.tsv", SYMBOL_COLUMNS));
	Interner keys = {0};
	Shelf *shelves = xcalloc(symbols.rows.count, sizeof *shelves);
	for (size_t i = 0; i < symbols.rows.count; i++) {
		const Row *row = &symbols.rows.items[i];
		Id id = row_reference(row, column_of(row, "unit"), &unit_names, unit_table);
		const Sighting *unit = &units[id];
		UnitRows *rows = &all->rows[unit->thing];
		shelves[intern_in(&keys, id, text_in(row, "symbol"))] =
		    (Shelf){rows, (Id)rows->symbols.count};
		VEC_PUSH(rows->symbols, (Sighting){row, .run = unit->run});
	}

	TableReader *names = recording_table(recording, "names.tsv", "unit,path");
	for (const Row *row; names && (row = table_next(names));) {
		Str members = text_in(row, "members");
		Id id = members.len ? find_key(&keys, &unit_names, row, "path") : NO_ID;
		if (id != NO_ID)
			shelves[id].rows->symbols.items[shelves[id].index].detail =
			    str_copy(&all->arena, members);
	}

	Table tasks =
	    table_rest(recording_table(recording, "tasks.tsv", "unit,symbol,task,frontend_ms"));
	for (size_t i = 0; i < tasks.rows.count; i++) {
		Id id = find_key(&keys, &unit_names, &tasks.rows.items[i], "symbol");
		if (id != NO_ID)
			VEC_PUSH(shelves[id].rows->tasks,
			         (Sighting){&tasks.rows.items[i], units->run, .thing = shelves[id].index});
	}
	free(shelves);
	intern_free(&keys);
	intern_free(&unit_names);
}

Recordings
recordings_read(Paths folders, Runs runs)
{
	Recordings all = {runs, .builds = xcalloc(runs.count, sizeof(const Row *))};
	Recording *recordings = xcalloc(runs.count, sizeof *recordings);
	VEC_RESERVE(all.sightings, runs.count + 1);
	for (Id run = 0; run < runs.count; run++) {
		Recording *one = &recordings[run];
		*one = *recording_open_folder(folders.items[run]);
		one->units = table_rest(recording_table(one, "units.tsv", "unit,cost_ms"));
		if (!one->summary || !one->units.rows.count)
			die("%s: it has no %s; run 'cratetime record' again", one->folder,
			    one->summary ? "units" : "build.tsv");
		header_need(one->summary->header, STR("wall_ms"));
		all.builds[run] = one->summary;
		for (size_t i = 0; i < one->units.rows.count; i++)
			VEC_PUSH(all.sightings, (Sighting){&one->units.rows.items[i], .run = run});
	}
	all.units = match_sightings(all.sightings, runs, unit_key, UNIT_PASSES);
	all.is_unlike = find_unlike_units(recordings, all.sightings, all.units);
	all.rows = xcalloc(all.units.count, sizeof *all.rows);
	for (size_t run = 0, first = 0; run < runs.count; first += recordings[run++].units.rows.count)
		read_symbols(&all, &recordings[run], &recordings[run].units, &all.sightings.items[first]);
	free(recordings);
	return all;
}
