/*
 * A module as LLVM's inliner meets it: without the code that the passes before it delete, and with
 * each call site in its context. Nothing here depends on what is inlined.
 */
#ifndef INLINE_SURVEY_H
#define INLINE_SURVEY_H

#include "analyse/inline/flow.h"
#include "analyse/inline/fold.h"
#include "analyse/inline/slots.h"
#include "read/ir/identity.h"
#include "read/ir/weights.h"

/* A direct call of anything but an intrinsic. */
typedef struct {
	Id caller, callee; /* globals */
	Id instruction;
	BlockHeat heat;
	bool is_dead_end; /* its block ends in unreachable */
} Site;

typedef struct {
	IdList order; /* the blocks that can run */
	Slots slots;
	Folding folding; /* with no argument known */
	bool *may_unwind;
	int64_t *prices; /* by instruction; 0 for what is dead or constant */
	size_t first_site, end_site;
	bool is_used;
} FunctionSurvey;

typedef struct {
	const Module *module;
	Pricer pricer;
	GlobalOrder calls;
	FunctionSurvey *functions;
	VEC(Site) sites; /* of the functions that are used, in the order written */
	uint32_t *uses;  /* by global: its sites, and other mentions */
} Survey;

Survey survey_module(const Module *module, const WeightTables *weights);
void survey_free(Survey *survey);

#endif
