#ifndef LOAD_FEATURE_RULES_H
#define LOAD_FEATURE_RULES_H

/* A recording's features.tsv, as rules for why each unit is built and each feature is on. */

#include "load/recording.h"

/*
 * A fact is that a unit is built, that a unit has one of its dependencies, or that a feature is on.
 * A unit's fact has the unit's id. A rule makes one fact follow from two, which may be the same.
 */
typedef struct {
	Id conditions[2], result;
} FactRule;

typedef struct FeatureRules {
	size_t fact_count;
	Id *first_edge;    /* by unit: the fact for its first dependency; the others follow */
	Id first_feature;  /* the fact for the first of the features */
	Id *package_unit;  /* by unit: the one that stands for all that share its features */
	Interner features; /* within each of those */
	IdList feature_units;
	VEC(FactRule) rules;
	Graph rules_by_condition; /* a member is twice a rule's index, or one more */
	bool *is_given;           /* by fact: the command asked for it, or nothing recorded did */
} FeatureRules;

const FeatureRules *rules_of(Recording *recording);

/* Empty if FACT is no feature. */
static inline Str
feature_name(const FeatureRules *all, Id fact)
{
	return fact < all->first_feature ? STR("")
	                                 : intern_key(&all->features, fact - all->first_feature);
}

#endif
