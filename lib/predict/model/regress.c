#include "predict/model/regress.h"

#include "base/mem.h"

enum { SWEEPS = 1000 };

void
regress_add(Regression *regression, const double terms[MAX_TERMS], double value, double scale)
{
	double weight = 1 / (scale * scale);
	for (size_t i = 0; i < MAX_TERMS; i++) {
		regression->moments[i] += weight * terms[i] * value;
		for (size_t k = 0; k < MAX_TERMS; k++)
			regression->products[i][k] += weight * terms[i] * terms[k];
	}
}

/* Coordinate descent: the problem is convex, and each step can stop at zero. */
void
regress_solve(const Regression *regression, double noise, double coefficients[MAX_TERMS])
{
	double guess_weight = noise * noise;
	Regression all = *regression;
	for (size_t i = 0; i < MAX_TERMS; i++) {
		if (coefficients[i] <= 0)
			continue;
		all.products[i][i] += guess_weight / (coefficients[i] * coefficients[i]);
		all.moments[i] += guess_weight / coefficients[i];
	}
	for (int sweep = 0; sweep < SWEEPS; sweep++) {
		for (size_t i = 0; i < MAX_TERMS; i++) {
			double left = all.moments[i];
			for (size_t k = 0; k < MAX_TERMS; k++)
				left -= k == i ? 0 : all.products[i][k] * coefficients[k];
			coefficients[i] = left > 0 ? left / all.products[i][i] : 0;
		}
	}
}
