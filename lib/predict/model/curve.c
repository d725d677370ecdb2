#include "predict/model/curve.h"

#include <math.h>
#include <stdlib.h>

const char *const curve_names[CURVE_COUNT] = {"linear", "sqrt", "power", "identity"};

enum { MAX_FRACTION_TERMS = 100000 };

bool
curve_covers(CurveKind kind, Point point)
{
	if (kind == CURVE_POWER)
		return point.x > 0 && point.y > 0;
	return kind != CURVE_SQRT || point.x >= 0;
}

static Point
straightened(CurveKind kind, Point point)
{
	if (kind == CURVE_POWER)
		return (Point){log(point.x), log(point.y)};
	return (Point){kind == CURVE_SQRT ? sqrt(point.x) : point.x, point.y};
}

double
curve_at(const Curve *curve, double x)
{
	if (curve->kind == CURVE_POWER)
		return curve->a * pow(x, curve->b);
	return curve->a + curve->b * (curve->kind == CURVE_SQRT ? sqrt(x) : x);
}

/* The continued fraction of the incomplete beta function (DLMF 8.17.22), by Lentz's method. */
static double
beta_fraction(double a, double b, double x)
{
	double value = 1;
	double numerators = 1;
	double denominators = 0;
	for (int term = 1; term < MAX_FRACTION_TERMS; term++) {
		double m = floor(term / 2.0);
		double d =
		    (term % 2 ? -(a + m) * (a + b + m) : m * (b - m)) * x / ((a + term - 1) * (a + term));
		denominators = 1 / (1 + d * denominators);
		numerators = 1 + d / numerators;
		value *= numerators * denominators;
		if (fabs(numerators * denominators - 1) < 1e-15)
			break;
	}
	return 1 / value;
}

/* The regularised incomplete beta function at X. REST is 1 - X, which the caller knows better. */
static double
incomplete_beta(double a, double b, double x, double rest)
{
	double front = exp(lgamma(a + b) - lgamma(a) - lgamma(b) + a * log(x) + b * log(rest));
	if (x < (a + 1) / (a + b + 2))
		return front * beta_fraction(a, b, x) / a;
	return 1 - front * beta_fraction(b, a, rest) / b;
}

/* Sums of products of deviations from the means. */
typedef struct {
	Point mean;
	double xx, xy, yy;
} Spread;

/* Welford's method, in which equal values leave exactly zero. */
static Spread
spread_of(PointList points)
{
	Spread spread = {0};
	for (size_t i = 0; i < points.count; i++) {
		Point point = points.items[i];
		Point off = {point.x - spread.mean.x, point.y - spread.mean.y};
		spread.mean.x += off.x / (double)(i + 1);
		spread.mean.y += off.y / (double)(i + 1);
		spread.xx += off.x * (point.x - spread.mean.x);
		spread.xy += off.x * (point.y - spread.mean.y);
		spread.yy += off.y * (point.y - spread.mean.y);
	}
	return spread;
}

static int
ascending(const void *a, const void *b)
{
	return COMPARE(*(const double *)a, *(const double *)b);
}

/* Each of PREDICTIONS has the curve's value as its x. */
static void
score(Curve *curve, PointList predictions)
{
	VEC(double) errors = {0};
	double squares = 0;
	for (size_t i = 0; i < predictions.count; i++) {
		double residual = predictions.items[i].y - predictions.items[i].x;
		squares += residual * residual;
		if (predictions.items[i].y != 0 && !isnan(residual))
			VEC_PUSH(errors, fabs(residual / predictions.items[i].y));
	}
	double variation = spread_of(predictions).yy;
	if (variation > 0)
		curve->r2 = 1 - squares / variation;
	curve->rmse = sqrt(squares / (double)predictions.count);
	VEC_SORT(errors, ascending);
	if (errors.count)
		curve->error_share =
		    (errors.items[(errors.count - 1) / 2] + errors.items[errors.count / 2]) / 2;
	free(errors.items);
}

static void
fit_line(Curve *curve, PointList line)
{
	Spread spread = spread_of(line);
	if (spread.xx <= 0)
		return;
	curve->b = spread.xy / spread.xx;
	curve->a = spread.mean.y - curve->b * spread.mean.x;
	if (curve->kind == CURVE_POWER)
		curve->a = exp(curve->a);
	if (spread.yy <= 0)
		return;
	double r = curve->r = fmax(-1, fmin(1, spread.xy / sqrt(spread.xx * spread.yy)));
	if (line.count > 2) /* Student's t with count - 2 degrees of freedom */
		curve->p = incomplete_beta((double)(line.count - 2) / 2, 0.5, (1 - r) * (1 + r), r * r);
}

Curve
curve_fit(CurveKind kind, PointList points)
{
	Curve curve = {kind, 0, NAN, NAN, NAN, NAN, NAN, NAN, NAN};
	PointList scratch = {0};
	for (size_t i = 0; i < points.count; i++)
		if (curve_covers(kind, points.items[i]))
			VEC_PUSH(scratch, straightened(kind, points.items[i]));
	curve.count = scratch.count;
	fit_line(&curve, scratch);
	if (kind == CURVE_IDENTITY) {
		curve.a = 0;
		curve.b = 1;
	}
	scratch.count = 0;
	for (size_t i = 0; i < points.count; i++)
		if (curve_covers(kind, points.items[i]))
			VEC_PUSH(scratch, (Point){curve_at(&curve, points.items[i].x), points.items[i].y});
	score(&curve, scratch);
	free(scratch.items);
	return curve;
}
