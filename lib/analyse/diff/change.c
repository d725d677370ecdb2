#include "analyse/diff/change.h"

#include <math.h>

#include "base/text/human.h"

static const char *const LEVEL_NAMES[] = {"wall", "work", "unit", "symbol", "group", "dependency"};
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
	bool is_of_parts = !judge(&total) && fabs(sure_change) > total.times[OLD] / 1000;
	if (is_of_parts) {
		total.change = sure_change;
		total.noise = total.times[OLD] / 1000;
	}
	VEC_PUSH(comparison->differences, (Difference){LEVEL_WORK, judge(&total), .estimate = total,
	                                               .is_of_parts = is_of_parts});
}

/*
 * Runs on one shared machine differed by up to a third. Past this factor, a change that slows
 * everything down is as likely as another machine.
 */
static const double WIDEST_SPEED_GAP = 1.5;

void
check_slowdown(Comparison *comparison, double slowdown)
{
	if (slowdown > WIDEST_SPEED_GAP || slowdown < 1 / WIDEST_SPEED_GAP)
		comparison->doubt = format_text(
		    "work that has not changed took %.2f times as long, which may be the machine or a "
		    "change; record both on one machine, or take the times as they are with -a",
		    slowdown);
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

/* A sentence to follow the two measured times of a total, and never to contradict them. */
static const char *
summary_of(const Difference *total, Verdict verdict)
{
	const Estimate *estimate = &total->estimate;
	double measured = estimate->times[NEW] - estimate->times[OLD];
	const char *change = duration_text((Nanos)fmin(fabs(estimate->change), 0x1p62));
	const char *noise = duration_text((Nanos)fmin(estimate->noise, 0x1p62));
	if (verdict == VERDICT_UNSURE)
		return "These cannot be compared.";
	if (verdict == VERDICT_SAME)
		return format_text(
		    "%s change beyond the noise of %s.",
		    fabs(measured) <= estimate->noise ? "No" : "At equal speed of the machine, no", noise);
	if (total->is_of_parts)
		return format_text(
		    "%s total is within its noise, but some parts are surely %s, by %s in all.",
		    fabs(measured) <= estimate->noise ? "The" : "At equal speed of the machine, the",
		    VERDICT_NAMES[verdict], change);
	if (fabs(measured - estimate->change) > fabs(estimate->change) / 4)
		return format_text("At equal speed of the machine, it would be %s %s.", change,
		                   VERDICT_NAMES[verdict]);
	return format_text("That is %s: %s is beyond the noise.", VERDICT_NAMES[verdict], change);
}

static void
put_difference(TableWriter *out, const Difference *difference, const Comparison *comparison)
{
	const Estimate *estimate = &difference->estimate;
	bool is_total = difference->level <= LEVEL_WORK;
	Verdict verdict = is_total && comparison->doubt ? VERDICT_UNSURE : difference->verdict;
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
		put_count(out, difference->level >= LEVEL_GROUP ? difference->counts[side] : UNKNOWN);
	put_real(out, difference->level == LEVEL_WORK ? round(comparison->slowdown * 100) / 100 : NAN);
	put_field(out, difference->note);
	put_field(out, str_from(is_total ? summary_of(difference, verdict) : ""));
	put_field(out, difference->via);
	end_row(out);
}

void
put_comparison(Comparison *comparison, TableWriter *out)
{
	VEC_SORT(comparison->differences, compare_differences);
	put_header(out, "level,unit,symbol,name,verdict,old_ms,new_ms,change_ms,noise_ms,old_count,"
	                "new_count,slowdown,note,summary,via");
	for (size_t i = 0; i < comparison->differences.count; i++)
		put_difference(out, &comparison->differences.items[i], comparison);
}
