#include "analyse/diff/recordings.h"

#include <stdlib.h>

#include "base/table/folder.h"
#include "base/table/index.h"

static Str
key_of(Buf *key, const Row *row, const char *column)
{
	return key_of_pair(key, text_in(row, "unit"), text_in(row, column));
}

/* Where one of a run's symbols went. */
typedef struct {
	UnitRows *rows;
	Id index;
} Shelf;

/* UNITS are the sightings of the rows of UNIT_TABLE. */
static void
read_symbols(Recordings *all, const char *folder, const Table *unit_table, const Sighting *units)
{
	Interner unit_names = table_index(unit_table, header_need(unit_table->header, STR("unit")));
	Table symbols = table_load_in(folder, "symbols.tsv", "unit,symbol,frontend_ms,backend_ms");
	Interner keys = {0};
	Shelf *shelves = xcalloc(symbols.rows.count, sizeof *shelves);
	Buf key = {0};
	for (size_t i = 0; i < symbols.rows.count; i++) {
		const Row *row = &symbols.rows.items[i];
		Column column = header_need(row->header, STR("unit"));
		const Sighting *unit = &units[row_reference(row, column, &unit_names, unit_table)];
		UnitRows *rows = &all->rows[unit->thing];
		shelves[intern(&keys, key_of(&key, row, "symbol"))] =
		    (Shelf){rows, (Id)rows->symbols.count};
		VEC_PUSH(rows->symbols, (Sighting){row, .run = unit->run});
	}

	Table names = table_load_in(folder, "names.tsv", "unit,path");
	for (size_t i = 0; i < names.rows.count; i++) {
		Id id = intern_find(&keys, key_of(&key, &names.rows.items[i], "path"));
		if (id != NO_ID)
			shelves[id].rows->symbols.items[shelves[id].index].detail =
			    text_in(&names.rows.items[i], "members");
	}

	Table tasks = table_load_in(folder, "tasks.tsv", "unit,symbol,task,frontend_ms");
	for (size_t i = 0; i < tasks.rows.count; i++) {
		Id id = intern_find(&keys, key_of(&key, &tasks.rows.items[i], "symbol"));
		if (id != NO_ID)
			VEC_PUSH(shelves[id].rows->tasks,
			         (Sighting){&tasks.rows.items[i], units->run, .thing = shelves[id].index});
	}
	free(key.ptr);
	free(shelves);
	intern_free(&keys);
	intern_free(&unit_names);
}

Recordings
recordings_read(Paths folders, Runs runs)
{
	Recordings all = {runs, .builds = xcalloc(runs.count, sizeof(const Row *))};
	Table *units = xcalloc(runs.count, sizeof *units);
	for (Id run = 0; run < runs.count; run++) {
		Table build = table_load(path_in(folders.items[run], "build.tsv"), "wall_ms");
		units[run] = table_load(path_in(folders.items[run], "units.tsv"), "unit,cost_ms");
		if (!build.rows.count || !units[run].rows.count)
			die_at((build.rows.count ? units[run] : build).header->place,
			       "no row follows the header; run 'cratetime record' again");
		all.builds[run] = build.rows.items;
		for (size_t i = 0; i < units[run].rows.count; i++)
			VEC_PUSH(all.sightings, (Sighting){&units[run].rows.items[i], .run = run});
	}
	all.units = match_sightings(all.sightings, runs, unit_key, UNIT_PASSES);
	all.rows = xcalloc(all.units.count, sizeof *all.rows);
	for (size_t run = 0, first = 0; run < runs.count; first += units[run++].rows.count)
		read_symbols(&all, folders.items[run], &units[run], &all.sightings.items[first]);
	free(units);
	return all;
}
