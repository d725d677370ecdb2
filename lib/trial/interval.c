#include "trial/interval.h"

#include <math.h>

/* The usual noise counts as so many more pairs. */
enum { PRIOR_PAIRS = 4 };

/* Student's t for either interval, within 0.02 from 4 degrees of freedom up. */
static double
critical_value(double freedom, bool is_strict)
{
	return is_strict ? 2.326 * (1 + 1.59 / (freedom - 1.4)) : 1.645 * (1 + 0.9 / (freedom - 0.95));
}

void
measurement_add(Measurement *measurement, Nanos before, Nanos after, double usual)
{
	Nanos runs = (Nanos)++measurement->runs;
	double from_old_mean = (double)(before - after - measurement->saves);
	measurement->before += (before - measurement->before) / runs;
	measurement->after += (after - measurement->after) / runs;
	measurement->saves = measurement->before - measurement->after;
	measurement->squares += from_old_mean * (double)(before - after - measurement->saves);
	double freedom = (double)(PRIOR_PAIRS + runs - 1);
	double variance = (PRIOR_PAIRS * usual * usual + measurement->squares) / freedom;
	Nanos margin = (Nanos)(critical_value(freedom, measurement->is_strict) *
	                       sqrt(fmax(variance, 0) / (double)runs));
	measurement->low = measurement->saves - margin;
	measurement->high = measurement->saves + margin;
}

static const char *
measurement_verdict(const Measurement *measurement)
{
	if (!measurement->runs)
		return "no unit changes";
	return measurement->low > 0 ? "faster" : measurement->high < 0 ? "slower" : "cannot tell";
}

void
put_measurement(TableWriter *out, Str change, const Measurement *measurement, const char *basis)
{
	put_text(out, change);
	put_field(out, STR("clean"));
	put_time(out, measurement->before);
	put_time(out, measurement->after);
	put_time(out, measurement->saves);
	put_time(out, measurement->low);
	put_time(out, measurement->high);
	put_count(out, (int64_t)measurement->runs);
	put_field(out, str_from(basis));
	put_field(out, str_from(measurement_verdict(measurement)));
	end_row(out);
}
