#include "analyse/diff/change.h"

#include <math.h>

static const char *const LEVEL_NAMES[] = {"wall", "work", "unit", "symbol", "group"};
static const char *const VERDICT_NAMES[] = {"same",   "unsure", "slower",
                                            "faster", "added",  "removed"};

Verdict
judge(const Estimate *estimate)
{
	if (fabs(estimate->change) <= estimate->noise)
		return VERDICT_SAME;
	return estimate->change > 0 ? VERDICT_SLOWER : VERDICT_FASTER;
}

Verdict
judge_thing(const Estimate *estimate, const Thing *thing)
{
	if (is_on_both_sides(thing))
		return judge(estimate);
	return thing->rows[NEW] ? VERDICT_ADDED : VERDICT_REMOVED;
}

bool
is_repeated(const Estimate *estimate, Runs runs)
{
	return (estimate->change > 0 ? runs.count - runs.old_count : runs.old_count) > 1;
}

void
add_total_work(Comparison *comparison, Estimate total, double sure_change)
{
	/* A thousandth of a build is nobody's regression, however sure. */
	if (!judge(&total) && fabs(sure_change) > total.times[OLD] / 1000) {
		total.change = sure_change;
		total.noise = total.times[OLD] / 1000;
	}
	VEC_PUSH(comparison->differences, (Difference){LEVEL_WORK, judge(&total), .estimate = total});
}

const Difference *
find_excess(const Comparison *comparison, Limit limit)
{
	for (size_t i = 0; i < comparison->differences.count; i++) {
		const Difference *found = &comparison->differences.items[i];
		if (found->level <= LEVEL_WORK && found->verdict == VERDICT_SLOWER &&
		    found->estimate.change > (double)limit.time + limit.share * found->estimate.times[OLD])
			return found;
	}
	return NULL;
}

static int
compare_differences(const void *first, const void *second)
{
	const Difference *a = first;
	const Difference *b = second;
	int order = COMPARE(a->level, b->level);
	order = order ? order : COMPARE(b->estimate.change, a->estimate.change);
	order = order ? order : str_compare(a->unit, b->unit);
	order = order ? order : str_compare(a->symbol, b->symbol);
	return order ? order : str_compare(a->name, b->name);
}

static void
put_rounded(TableWriter *out, double time)
{
	put_time(out, fabs(time) < 0x1p62 ? llround(time) : UNKNOWN);
}

static void
put_difference(TableWriter *out, const Difference *difference, double slowdown)
{
	const Estimate *estimate = &difference->estimate;
	Verdict verdict = difference->verdict;
	put_field(out, str_from(LEVEL_NAMES[difference->level]));
	put_field(out, difference->unit);
	put_field(out, difference->symbol);
	put_field(out, difference->name);
	put_field(out, str_from(VERDICT_NAMES[verdict]));
	put_rounded(out, verdict == VERDICT_ADDED ? NAN : estimate->times[OLD]);
	put_rounded(out, verdict == VERDICT_REMOVED ? NAN : estimate->times[NEW]);
	put_rounded(out, estimate->change);
	put_rounded(out, estimate->noise);
	for (Side side = OLD; side < SIDES; side++)
		put_count(out, difference->level == LEVEL_GROUP ? difference->counts[side] : UNKNOWN);
	put_real(out, difference->level == LEVEL_WORK ? round(slowdown * 100) / 100 : NAN);
	put_field(out, difference->note);
	end_row(out);
}

void
put_comparison(Comparison *comparison, TableWriter *out)
{
	VEC_SORT(comparison->differences, compare_differences);
	put_header(out, "level,unit,symbol,name,verdict,old_ms,new_ms,change_ms,noise_ms,old_count,"
	                "new_count,slowdown,note");
	for (size_t i = 0; i < comparison->differences.count; i++)
		put_difference(out, &comparison->differences.items[i], comparison->slowdown);
}
