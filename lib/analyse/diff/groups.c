#include "analyse/diff/groups.h"

#include <math.h>
#include <stdlib.h>

#include "base/table/reader.h"

static const Precision GROUP_PRECISION = {0.05, 5.0 * NANOS_PER_MS};

/* No stall is taken to last for more than this share of a compilation. */
static const double LONGEST_STALL = 0.25;

static void
check_columns(const Header *header, const Header *first)
{
	bool is_same = header->names.count == first->names.count;
	for (Column i = 0; is_same && i < first->names.count; i++)
		is_same = header_find(header, first->names.items[i]) != NO_COLUMN;
	if (!is_same)
		die_at(header->place, "the columns are not those of %s; make both with the same -g",
		       first->place.file);
}

/* Puts the fields of ROW in the order of the FIRST table, by which groups are known. */
static void
reorder(Row *row, const Header *first)
{
	Str *fields = xcalloc(first->names.count, sizeof *fields);
	for (Column i = 0; i < first->names.count; i++)
		fields[i] = row->fields[header_find(row->header, first->names.items[i])];
	*row = (Row){first, fields, row->place};
}

static Sightings
read_groups(Paths tables)
{
	Sightings sightings = {0};
	const Header *first = NULL;
	for (Id run = 0; run < tables.count; run++) {
		Table table = table_load(one_path(tables.items[run]), "self_ms");
		first = first ? first : table.header;
		check_columns(table.header, first);
		if (!table.rows.count)
			die_at(table.header->place, "no row follows the header; make the table again");
		for (size_t i = 0; i < table.rows.count; i++) {
			reorder(&table.rows.items[i], first);
			VEC_PUSH(sightings, (Sighting){&table.rows.items[i], .run = run});
		}
	}
	return sightings;
}

static Str
group_name(const Thing *group, Arena *arena)
{
	Buf key = {0};
	group_key(&key, &(Sighting){.row = latest_row(group)}, 0);
	blank_controls(key.ptr, key.len);
	Str name = str_copy(arena, str_trim(buf_str(&key)));
	free(key.ptr);
	return name;
}

static int64_t
event_count(const Row *row)
{
	return row ? count_in(row, "count") : 0;
}

/* A stall adds time but no events. */
static bool
could_be_stall(const Difference *group, const Estimate *total, Runs runs)
{
	const Estimate *estimate = &group->estimate;
	double more_events = (double)group->counts[NEW] - (double)group->counts[OLD];
	return more_events * estimate->change <= 0 && !is_repeated(estimate, runs) &&
	       fabs(estimate->change) < LONGEST_STALL * fmin(total->times[OLD], total->times[NEW]);
}

Comparison
compare_groups(Paths tables, Runs runs, double slowdown)
{
	Sightings sightings = read_groups(tables);
	Things groups = match_sightings(sightings, runs, group_key, 1);
	Samples samples = samples_new(runs, groups.count);
	for (size_t i = 0; i < sightings.count; i++) {
		const Sighting *seen = &sightings.items[i];
		samples_add(&samples, seen->thing, seen->run, time_in(seen->row, "self_ms"));
	}
	/* Only a group with the same many events is known to have had the same work. */
	for (size_t i = 0; i < groups.count; i++) {
		int64_t count = event_count(groups.items[i].rows[OLD]);
		samples.is_unlike[i] = count == 1 || count != event_count(groups.items[i].rows[NEW]);
	}
	Estimates found = samples_compare(&samples, GROUP_PRECISION, slowdown);
	Estimate total = {0};
	for (size_t i = 0; i < groups.count; i++)
		estimate_add(&total, &found.items[i]);
	total.noise = fmax(total.noise, LONGEST_STALL * fmin(total.times[OLD], total.times[NEW]));

	Comparison comparison = {.slowdown = found.slowdown};
	double sure_change = 0;
	for (size_t i = 0; i < groups.count; i++) {
		const Thing *thing = &groups.items[i];
		Difference group = {
		    LEVEL_GROUP, judge_thing(&found.items[i], thing), found.items[i],
		    .name = group_name(thing, &comparison.arena),
		    .counts = {event_count(thing->rows[OLD]), event_count(thing->rows[NEW])}};
		if (group.verdict && is_on_both_sides(thing) && could_be_stall(&group, &total, runs))
			group.verdict = VERDICT_UNSURE;
		sure_change += is_sure(group.verdict) && judge(&group.estimate) ? group.estimate.change : 0;
		VEC_PUSH(comparison.differences, group);
	}
	add_total_work(&comparison, total, sure_change);
	return comparison;
}
