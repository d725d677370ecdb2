#include "analyse/diff/noise.h"

#include <math.h>
#include <stdlib.h>

/* Standard deviations to the edge of the noise. Timings have long tails, and there are many. */
static const double DEVIATIONS = 4;
/* The standard deviation of a normal distribution, in median absolute deviations. */
static const double PER_MEDIAN_DEVIATION = 1.4826;

/* Whatever slows a machine down does not slow all of its work alike. */
static const double UNEVENNESS = 0.15;

typedef struct {
	double value, weight;
} Vote;

typedef VEC(Vote) Votes;

Samples
samples_new(Runs runs, size_t count)
{
	Samples samples = {runs, count, xcalloc(count * runs.count, sizeof(double)),
	                   xcalloc(count, sizeof(bool))};
	for (size_t i = 0; i < count * runs.count; i++)
		samples.times[i] = NAN;
	return samples;
}

static double *
times_of(const Samples *samples, size_t item)
{
	return &samples->times[item * samples->runs.count];
}

void
samples_add(Samples *samples, Id item, Id run, Nanos time)
{
	double *sum = &times_of(samples, item)[run];
	if (time != UNKNOWN)
		*sum = (isnan(*sum) ? 0 : *sum) + (double)time;
}

void
samples_free(Samples *samples)
{
	free(samples->times);
	free(samples->is_unlike);
}

static int
compare_votes(const void *a, const void *b)
{
	return COMPARE(((const Vote *)a)->value, ((const Vote *)b)->value);
}

/* The first value at which SHARE of the weight is reached, or 0 if there is none. Empties VOTES. */
static double
take_quantile(Votes *votes, double share)
{
	VEC_SORT(*votes, compare_votes);
	double wanted = 0;
	for (size_t i = 0; i < votes->count; i++)
		wanted += votes->items[i].weight * share;
	double value = 0;
	for (size_t i = 0; i < votes->count && wanted > 0; i++) {
		value = votes->items[i].value;
		wanted -= votes->items[i].weight;
	}
	votes->count = 0;
	return value;
}

static double
take_median(Votes *votes)
{
	return take_quantile(votes, 0.5);
}

/* Long times say more, but no one of them may outvote the rest. */
static double
weight_of(double time, Precision precision)
{
	return time / (time + precision.grain);
}

/*
 * How much slower RUN was than BASE: the median ratio, refined by the sums of all that is near it.
 */
static double
relative_speed(const Samples *samples, size_t base, size_t run, Precision precision, Votes *votes)
{
	for (size_t i = 0; i < samples->count; i++) {
		const double *times = times_of(samples, i);
		if (!samples->is_unlike[i] && times[base] > 0 && times[run] > 0)
			VEC_PUSH(*votes, (Vote){times[run] / times[base],
			                        weight_of(fmin(times[run], times[base]), precision)});
	}
	bool has_crowd = votes->count >= MIN_CROWD;
	double ratio = take_median(votes);
	if (!has_crowd)
		return 1;
	double sums[SIDES] = {0};
	for (size_t i = 0; i < samples->count; i++) {
		const double *times = times_of(samples, i);
		double limit = DEVIATIONS * precision.share * (times[base] + precision.grain);
		if (samples->is_unlike[i] || !(fabs(times[run] / ratio - times[base]) <= limit))
			continue;
		double damping = 1 / sqrt(times[base] + precision.grain);
		sums[OLD] += times[base] * damping;
		sums[NEW] += times[run] * damping;
	}
	return sums[OLD] > 0 && sums[NEW] > 0 ? sums[NEW] / sums[OLD] : ratio;
}

/* By run, how much slower it was than the old side's median. Returns that of the new side's. */
static double
find_speeds(const Samples *samples, Precision precision, double slowdown, double *speeds,
            Votes *votes)
{
	Runs runs = samples->runs;
	for (size_t run = 0; run < runs.count; run++)
		speeds[run] = relative_speed(samples, 0, run, precision, votes);
	double medians[SIDES];
	for (Side side = OLD; side < SIDES; side++) {
		for (size_t run = 0; run < runs.count; run++)
			if (side_of(runs, run) == side)
				VEC_PUSH(*votes, (Vote){speeds[run], 1});
		medians[side] = take_median(votes);
	}
	slowdown = slowdown > 0 ? slowdown : medians[NEW] / medians[OLD];
	for (size_t run = 0; run < runs.count; run++)
		speeds[run] *= side_of(runs, run) == OLD ? 1 / medians[OLD] : slowdown / medians[NEW];
	return slowdown;
}

typedef struct {
	double measured, adjusted;
	double error; /* the standard error of the adjusted time, from its own runs */
} Summary;

/* A disturbance only adds time, so a side's lower quartile stands for it. */
static Summary
summarize(const Samples *samples, size_t item, Side side, const double *speeds, Votes *votes)
{
	const double *times = times_of(samples, item);
	size_t first = side == OLD ? 0 : samples->runs.old_count;
	size_t end = side == OLD ? samples->runs.old_count : samples->runs.count;
	Summary summary = {0};
	for (size_t run = first; run < end; run++)
		if (!isnan(times[run]))
			VEC_PUSH(*votes, (Vote){times[run], 1});
	size_t count = votes->count;
	summary.measured = take_quantile(votes, 0.25);
	for (size_t run = first; run < end; run++)
		if (!isnan(times[run]))
			VEC_PUSH(*votes, (Vote){times[run] / speeds[run], 1});
	summary.adjusted = take_quantile(votes, 0.25);
	for (size_t run = first; run < end; run++)
		if (!isnan(times[run]))
			VEC_PUSH(*votes, (Vote){fabs(times[run] / speeds[run] - summary.adjusted), 1});
	summary.error = PER_MEDIAN_DEVIATION * take_median(votes) / sqrt((double)MAX(count, 1));
	return summary;
}

Estimates
samples_compare(const Samples *samples, Precision precision, double slowdown)
{
	Votes votes = {0};
	Votes deviations = {0};
	double *speeds = xcalloc(samples->runs.count, sizeof *speeds);
	double *scales = xcalloc(samples->count, sizeof *scales);
	Estimates found = {.items = xcalloc(samples->count, sizeof(Estimate))};
	found.slowdown = find_speeds(samples, precision, slowdown, speeds, &votes);
	for (size_t i = 0; i < samples->count; i++) {
		Summary old = summarize(samples, i, OLD, speeds, &votes);
		Summary new = summarize(samples, i, NEW, speeds, &votes);
		double change = new.adjusted - old.adjusted;
		double shorter = fmin(old.adjusted, new.adjusted);
		found.items[i] =
		    (Estimate){{old.measured, new.measured}, change, hypot(old.error, new.error)};
		scales[i] = shorter + precision.grain;
		if (shorter > 0 && !samples->is_unlike[i])
			VEC_PUSH(deviations, (Vote){change / scales[i], weight_of(shorter, precision)});
	}

	/* Around their own middle, which is not zero if the slowdown was given. */
	size_t crowd = deviations.count < MIN_CROWD ? 0 : deviations.count;
	double middle = take_median(&deviations);
	for (deviations.count = 0; deviations.count < crowd; deviations.count++)
		deviations.items[deviations.count].value =
		    fabs(deviations.items[deviations.count].value - middle);
	Runs runs = samples->runs;
	double repeats = 2 / (1 / (double)runs.old_count + 1 / (double)(runs.count - runs.old_count));
	double least = precision.share / sqrt(repeats) + UNEVENNESS * fabs(log(found.slowdown));
	double scatter = fmax(PER_MEDIAN_DEVIATION * take_median(&deviations), least);
	for (size_t i = 0; i < samples->count; i++) {
		Estimate *item = &found.items[i];
		item->change *= fmin(found.slowdown, 1);
		item->noise = fmin(found.slowdown, 1) * DEVIATIONS * fmax(item->noise, scatter * scales[i]);
	}
	free(deviations.items);
	free(votes.items);
	free(scales);
	free(speeds);
	return found;
}

void
estimate_add(Estimate *sum, const Estimate *part)
{
	sum->times[OLD] += part->times[OLD];
	sum->times[NEW] += part->times[NEW];
	sum->change += part->change;
	sum->noise = hypot(sum->noise, part->noise);
}
