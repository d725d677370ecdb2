#include "analyse/diff/inputs.h"

#include <stdlib.h>

#include "base/table/index.h"

bool
note_change(Buf *note, const Thing *thing, const char *column)
{
	if (!is_on_both_sides(thing))
		return false;
	Str old = text_in(thing->rows[OLD], column);
	Str new = text_in(thing->rows[NEW], column);
	if (!old.len || !new.len || str_equal(old, new))
		return false;
	buf_printf(note, "%s%s %.*s to %.*s", note->len ? ", " : "", column, STR_ARG(old),
	           STR_ARG(new));
	return true;
}

/* An empty list is known to be empty, where both sides have the column. */
static bool
differs_in(const Thing *unit, const char *column)
{
	return is_on_both_sides(unit) && column_of(unit->rows[OLD], column) != NO_COLUMN &&
	       column_of(unit->rows[NEW], column) != NO_COLUMN &&
	       !str_equal(text_in(unit->rows[OLD], column), text_in(unit->rows[NEW], column));
}

Str
settings_note(const Thing *unit)
{
	static const char *const columns[] = {"version", "opt_level", "debuginfo", "codegen_units",
	                                      "lto",     "target",    "linker"};
	Buf note = {0};
	for (size_t i = 0; i < COUNT_OF(columns); i++)
		note_change(&note, unit, columns[i]);
	if (differs_in(unit, "features"))
		buf_printf(&note, "%sother features", note.len ? ", " : "");
	else if (!note.len && (differs_in(unit, "flags") || differs_in(unit, "incremental")))
		buf_add(&note, STR("other flags"));
	return buf_str(&note);
}

/* By row of the units, a sum of its files' hashes; 0 if it has none. */
static uint64_t *
sum_sources(const Recording *recording, const Interner *names)
{
	uint64_t *sums = xcalloc(recording->units.rows.count, sizeof *sums);
	TableReader *sources = recording_table(recording, "sources.tsv", "unit,file");
	for (const Row *row; sources && (row = table_next(sources));)
		if (text_in(row, "hash").len)
			sums[row_reference(row, column_of(row, "unit"), names, &recording->units)] +=
			    hash_bytes(text_in(row, "hash"));
	return sums;
}

/* Marks the units of one run whose sources are not those in KNOWN, and adds its edges to
 * DEPENDENTS. */
static void
examine_run(const Recording *recording, const Sighting *rows, uint64_t *known, bool *is_unlike,
            EdgeList *dependents)
{
	Interner names =
	    table_index(&recording->units, header_need(recording->units.header, STR("unit")));
	uint64_t *sums = sum_sources(recording, &names);
	for (size_t i = 0; i < recording->units.rows.count; i++) {
		Id unit = rows[i].thing;
		/* A version stands for the sources only of what is known to come from elsewhere. */
		bool is_unknown = !sums[i] && count_in(rows[i].row, "member") != 0 &&
		                  !str_equal_nocase(text_in(rows[i].row, "kind"), STR("run"));
		is_unlike[unit] |= is_unknown || (rows[i].run && known[unit] != sums[i]);
		known[unit] = sums[i];
		for (Str deps = text_in(rows[i].row, "deps"); deps.len;) {
			Id dep = intern_find(&names, str_trim(str_cut(&deps, ',')));
			if (dep != NO_ID)
				VEC_PUSH(*dependents, (Edge){rows[dep].thing, unit});
		}
	}
	free(sums);
	intern_free(&names);
}

bool *
find_unlike_units(const Recording *recordings, Sightings sightings, Things units)
{
	bool *is_unlike = xcalloc(units.count, sizeof *is_unlike);
	for (size_t i = 0; i < units.count; i++)
		is_unlike[i] = !is_on_both_sides(&units.items[i]) || settings_note(&units.items[i]).len;
	uint64_t *known = xcalloc(units.count, sizeof *known);
	EdgeList dependents = {0};
	for (size_t first = 0; first < sightings.count; first += recordings++->units.rows.count)
		examine_run(recordings, &sightings.items[first], known, is_unlike, &dependents);
	Graph graph = graph_build(units.count, dependents.items, dependents.count);
	graph_reach(&graph, is_unlike);
	graph_free(&graph);
	free(dependents.items);
	free(known);
	return is_unlike;
}
