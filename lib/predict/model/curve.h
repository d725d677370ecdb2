/* Curves of two parameters through points, by least squares, with their statistics. */
#ifndef MODEL_CURVE_H
#define MODEL_CURVE_H

#include <stdbool.h>

#include "base/mem.h"

typedef enum {
	CURVE_LINEAR,   /* y = a + b x */
	CURVE_SQRT,     /* y = a + b sqrt(x), for x >= 0 */
	CURVE_POWER,    /* y = a x^b, fitted as a line through the logarithms of positive x and y */
	CURVE_IDENTITY, /* y = x: nothing is fitted, so it scores x as a prediction of y */
	CURVE_COUNT
} CurveKind;

extern const char *const curve_names[CURVE_COUNT];

typedef struct {
	double x, y;
} Point;

typedef VEC(Point) PointList;

/* What the points leave undefined is NaN. */
typedef struct {
	CurveKind kind;
	size_t count; /* of the points in its domain; the others are left out */
	double a, b;
	double r, p;        /* Pearson's r on the straightened axes, and its two-sided p-value */
	double r2, rmse;    /* of the curve against y itself, so that kinds can be compared */
	double error_share; /* the median residual, as a fraction of y, either way */
} Curve;

Curve curve_fit(CurveKind kind, PointList points);
bool curve_covers(CurveKind kind, Point point);
double curve_at(const Curve *curve, double x);

#endif
