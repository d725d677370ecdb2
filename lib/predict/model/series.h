/* The points in columns of a table, by group, and the curves through them. */
#ifndef MODEL_SERIES_H
#define MODEL_SERIES_H

#include "base/intern.h"
#include "base/table/reader.h"
#include "predict/model/curve.h"

/* Zero it, set the first three fields, and add rows. */
typedef struct {
	StrList keys, xs;
	Str y;
	Interner groups;       /* the key fields, each followed by a tab */
	VEC(PointList) points; /* by group, then by x */
	Columns key_columns, x_columns;
	Column y_column;
	Buf key;
} Series;

/* Finds the columns in HEADER. */
void series_start(Series *series, const Header *header);
void series_add(Series *series, const Row *row);

Id series_group(Series *series, const Row *row);
/* False if either field is empty. */
bool series_point(const Series *series, const Row *row, size_t x, Point *point);

static inline Curve
series_fit(const Series *series, Id group, size_t x, CurveKind kind)
{
	return curve_fit(kind, series->points.items[group * series->xs.count + x]);
}

#endif
