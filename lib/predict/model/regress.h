/* Least squares for a cost made of a few parts, none of which can be negative. */
#ifndef MODEL_REGRESS_H
#define MODEL_REGRESS_H

enum { MAX_TERMS = 5 };

/* The normal equations. {0} has no observations. */
typedef struct {
	double products[MAX_TERMS][MAX_TERMS];
	double moments[MAX_TERMS];
} Regression;

/* Observes VALUE as a sum of TERMS times their coefficients. Its error counts relative to SCALE. */
void regress_add(Regression *regression, const double terms[MAX_TERMS], double value, double scale);

/*
 * COEFFICIENTS come in as guesses, which are positive for the terms in use. They are taken to be
 * right within about their own size, and an observation within NOISE of its scale. So the guesses
 * decide only what the observations leave open.
 */
void regress_solve(const Regression *regression, double noise, double coefficients[MAX_TERMS]);

#endif
