#include "base/table/totals.h"

#include <math.h>

#include "base/choice.h"
#include "base/number.h"

/* Only so many rows are added up, so that reading a large table stays fast. */
enum { SUMMED_ROWS = 1000 };

/* A spreadsheet rounds what it shows. */
static const double ROUNDING = 0.005;

static double
number_in(Str field)
{
	int64_t millionths;
	bool may_be_number = field.len && (is_digit(field.ptr[0]) || field.ptr[0] == '-');
	return may_be_number && !parse_millionths(field, &millionths) ? (double)millionths : 0;
}

static bool
has_label(Str field)
{
	static const char *const labels[] = {"Total", "Totals", "Total:", "Grand total", "Sum"};
	return field.len && field.ptr[0] >= 'A' && field.ptr[0] <= 'Z' &&
	       find_choice(field, labels, COUNT_OF(labels)) < COUNT_OF(labels);
}

/* Whether each number is the sum of those above it; at least that, if some were not added. */
static bool
holds_sums(const Totals *totals, StrList fields)
{
	size_t numbers = 0;
	for (size_t i = 1; i < totals->sums.count; i++) {
		double number = number_in(fields.items[i]);
		double excess = number - totals->sums.items[i];
		if (number != 0 &&
		    (totals->rows > SUMMED_ROWS ? -excess : fabs(excess)) > ROUNDING * fabs(number))
			return false;
		numbers += number != 0;
	}
	return numbers > 0;
}

/* After a single row, equal numbers may be a tie. Then only a label that is no type's name counts.
 */
static bool
is_row_of_totals(const Totals *totals, StrList fields)
{
	Str label = fields.items[0];
	if (!has_label(label))
		return false;
	if (!str_is_listed(label, "Sum Total Totals"))
		return true;
	return totals->rows > 1 && holds_sums(totals, fields);
}

void
totals_check(Totals *totals, StrList fields, Place place)
{
	if (is_row_of_totals(totals, fields))
		die_at(place, "'%.*s' looks like a row of totals; remove it", STR_ARG(fields.items[0]));
	if (++totals->rows > SUMMED_ROWS)
		return;
	while (totals->sums.count < fields.count)
		VEC_PUSH(totals->sums, 0);
	for (size_t i = 1; i < fields.count; i++)
		totals->sums.items[i] += number_in(fields.items[i]);
}
