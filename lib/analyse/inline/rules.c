#include "analyse/inline/rules.h"

/* LLVM's bounds on a block's frequency against that of its function's entry. */
#define COLD_FREQUENCY 0.02
#define HOT_FREQUENCY 60.0

const char *const level_names[LEVEL_COUNT] = {"0", "1", "2", "3", "s", "z"};
const char *const context_names[CONTEXT_COUNT] = {"plain", "loop", "cold", "landing_pad",
                                                  "recursion"};

static const Instruction *
call_of(const Survey *survey, const Site *site)
{
	const Module *module = survey->module;
	Id function = module->globals.items[site->caller].function;
	return &module->functions.items[function].instructions[site->instruction];
}

static bool
is_cold(const Survey *survey, const Site *site)
{
	return site->heat.frequency < COLD_FREQUENCY ||
	       global_attributes(survey->module, site->callee) & ATTRIBUTE_COLD;
}

CallContext
site_context(const Survey *survey, const Site *site)
{
	if (survey->calls.component[site->caller] == survey->calls.component[site->callee])
		return CONTEXT_RECURSION;
	if (site->heat.unwinds)
		return CONTEXT_LANDING_PAD;
	if (is_cold(survey, site))
		return CONTEXT_COLD;
	return site->heat.loop_depth ? CONTEXT_LOOP : CONTEXT_PLAIN;
}

const char *
forced_verdict(const Survey *survey, const Site *site, OptLevel level, bool callee_calls_itself,
               RemarkVerdict *verdict)
{
	const Module *module = survey->module;
	const Instruction *call = call_of(survey, site);
	*verdict = VERDICT_NEVER;
	if (module->globals.items[site->callee].function == NO_ID)
		return "no_body";
	if (call_attributes(module, call) & ATTRIBUTE_NOINLINE)
		return "noinline";
	if (callee_calls_itself || site->callee == site->caller)
		return "recursive";
	if (call_attributes(module, call) & ATTRIBUTE_ALWAYSINLINE) {
		*verdict = VERDICT_ALWAYS;
		return "alwaysinline";
	}
	return level == LEVEL_0 ? "unoptimised" : NULL;
}

/* rustc marks each function for size at those levels; at others the source may mark some. */
static OptLevel
caller_level(const Survey *survey, const Site *site, OptLevel level)
{
	unsigned attributes = global_attributes(survey->module, site->caller);
	if (attributes & ATTRIBUTE_MINSIZE)
		return LEVEL_Z;
	return attributes & ATTRIBUTE_OPTSIZE && level != LEVEL_Z ? LEVEL_S : level;
}

bool
allows_bonuses(const Survey *survey, const Site *site)
{
	return !site->is_dead_end &&
	       (!is_cold(survey, site) ||
	        global_attributes(survey->module, site->caller) & ATTRIBUTE_MINSIZE);
}

static int64_t
base_threshold(const Survey *survey, const Site *site, Policy policy, OptLevel level)
{
	static const WeightName by_level[LEVEL_COUNT] = {WEIGHT_O2, WEIGHT_O2, WEIGHT_O2,
	                                                 WEIGHT_O3, WEIGHT_OS, WEIGHT_OZ};
	const int64_t *weights = survey->pricer.of;
	int64_t threshold = policy.threshold != UNKNOWN ? policy.threshold : weights[by_level[level]];
	if (level == LEVEL_Z)
		return threshold;
	if (global_attributes(survey->module, site->callee) & ATTRIBUTE_INLINEHINT)
		threshold = MAX(threshold, weights[WEIGHT_HINT]);
	if (level == LEVEL_3 && site->heat.frequency >= HOT_FREQUENCY)
		return weights[WEIGHT_LOOP];
	if (site->heat.unwinds)
		return MIN(threshold, weights[WEIGHT_LANDING_PAD]);
	return is_cold(survey, site) ? MIN(threshold, weights[WEIGHT_COLD]) : threshold;
}

int64_t
site_threshold(const Survey *survey, const Site *site, Policy policy, bool is_straight)
{
	if (site->is_dead_end)
		return 0;
	const int64_t *weights = survey->pricer.of;
	OptLevel level = caller_level(survey, site, policy.level);
	int64_t threshold =
	    base_threshold(survey, site, policy, level) * weights[WEIGHT_THRESHOLD_PERCENT] / 100;
	if (is_straight && level != LEVEL_Z && allows_bonuses(survey, site))
		threshold += threshold * weights[WEIGHT_STRAIGHT_PERCENT] / 100;
	return threshold;
}
