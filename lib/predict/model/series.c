#include "predict/model/series.h"

#include <math.h>
#include <stdlib.h>

/* No square of such a number, nor a sum of squares, overflows. */
static const double largest = 1e100;

void
series_start(Series *series, const Header *header)
{
	series->key_columns = header_need_all(header, series->keys);
	series->x_columns = header_need_all(header, series->xs);
	series->y_column = header_need(header, series->y);
}

Id
series_group(Series *series, const Row *row)
{
	Id group = intern(&series->groups, row_key(&series->key, row, series->key_columns));
	while (series->points.count < (group + 1) * series->xs.count)
		VEC_PUSH(series->points, (PointList){0});
	return group;
}

/* Any column can be fitted, so six decimals, which do for times, may not. NaN if it is empty. */
static double
read_real(const Row *row, Column column)
{
	Str field = row->fields[column];
	if (!field.len)
		return NAN;
	char text[64] = "";
	char *end = text;
	double real = 0;
	if (field.len < sizeof text) {
		memcpy(text, field.ptr, field.len);
		if (strspn(text, "0123456789+-.eE") == field.len)
			real = strtod(text, &end);
	}
	if (end != text + field.len)
		return (double)row_millionths(row, column) / MILLION; /* a decimal comma, or a refusal */
	if (fabs(real) > largest)
		row_refuse(row, column, "is past the limit of 1e100");
	return real;
}

bool
series_point(const Series *series, const Row *row, size_t x, Point *point)
{
	point->x = read_real(row, series->x_columns.items[x]);
	point->y = read_real(row, series->y_column);
	return !isnan(point->x) && !isnan(point->y);
}

void
series_add(Series *series, const Row *row)
{
	Point point;
	for (size_t x = 0; x < series->xs.count; x++) {
		if (!series_point(series, row, x, &point))
			continue;
		size_t at = series_group(series, row) * series->xs.count + x;
		VEC_PUSH(series->points.items[at], point);
	}
}
