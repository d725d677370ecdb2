#include "analyse/inline/estimate.h"

#include <math.h>
#include <stdlib.h>

/* Bounds on the work at one site. A callee past them is far past any threshold. */
enum { MAX_FOLDED_INSTRUCTIONS = 4000, MAX_COPIED_CALLS = 1000 };
/* Functions that are always inlined can double in size at every level. */
#define MAX_AMOUNT INT64_C(10000000000)

typedef struct {
	int64_t cost, instructions, branches;
	int64_t calls_cost; /* the part of the cost that no simplification removes */
} Amount;

/* A function as it stands after the inlining so far. */
typedef struct {
	Amount total;
	Amount *amounts;  /* by instruction; an inlined call has its callee's */
	bool *escapes;    /* by slot */
	Amount *accesses; /* by slot: the loads and stores that go if it becomes registers */
	IdList calls;     /* the defined functions that it still calls */
	bool calls_itself;
} Body;

typedef struct {
	const Survey *survey;
	const Module *module;
	Policy policy;
	Body *bodies;   /* by function */
	uint32_t *uses; /* by global */
	VEC(Operand) arguments;
} Inliner;

static int64_t
bounded(int64_t value)
{
	return MAX(0, MIN(value, MAX_AMOUNT));
}

static void
add_amount(Amount *sum, Amount amount, int sign)
{
	sum->calls_cost = bounded(sum->calls_cost + sign * amount.calls_cost);
	sum->cost = MAX(bounded(sum->cost + sign * amount.cost), sum->calls_cost);
	sum->instructions = bounded(sum->instructions + sign * amount.instructions);
	sum->branches = bounded(sum->branches + sign * amount.branches);
}

static Id
function_of(const Inliner *inliner, Id global)
{
	return inliner->module->globals.items[global].function;
}

/* A copy between two slots is half of each one's. */
static void
add_accesses(const Inliner *inliner, Id id, Id at)
{
	const Function *function = &inliner->module->functions.items[id];
	const Instruction *instruction = &function->instructions[at];
	Body *body = &inliner->bodies[id];
	Addresses addresses = addresses_of(inliner->module, instruction);
	for (uint32_t i = addresses.first; i < addresses.end; i++) {
		Id slot =
		    slot_of(&inliner->survey->functions[id].slots, operands_of(function, instruction)[i]);
		Amount share = {body->amounts[at].cost / (addresses.end - addresses.first),
		                i == addresses.first ? body->amounts[at].instructions : 0, 0, 0};
		if (slot != NO_ID)
			add_amount(&body->accesses[slot], share, 1);
	}
}

static void
open_body(const Inliner *inliner, Id id)
{
	const Function *function = &inliner->module->functions.items[id];
	const FunctionSurvey *own = &inliner->survey->functions[id];
	Body *body = &inliner->bodies[id];
	body->amounts = xcalloc(function->instruction_count, sizeof *body->amounts);
	body->accesses = xcalloc(own->slots.count, sizeof *body->accesses);
	body->escapes = xduplicate(own->slots.escapes, own->slots.count, sizeof *body->escapes);
	for (Id i = 0; i < function->instruction_count; i++) {
		int opcode = function->instructions[i].opcode;
		bool branches =
		    opcode == OP_BR || opcode == OP_SWITCH || (opcode == OP_INVOKE && own->may_unwind[i]);
		bool calls = is_call(&function->instructions[i]) &&
		             !is_intrinsic(inliner->module, function->instructions[i].callee);
		if (!own->prices[i])
			continue;
		body->amounts[i] = (Amount){own->prices[i], 1, branches, calls ? own->prices[i] : 0};
		add_amount(&body->total, body->amounts[i], 1);
		add_accesses(inliner, id, i);
	}
	for (size_t i = own->first_site; i < own->end_site; i++) {
		Id callee = inliner->survey->sites.items[i].callee;
		body->calls_itself |= callee == function->global;
		if (function_of(inliner, callee) != NO_ID)
			VEC_PUSH(body->calls, callee);
	}
}

/* The loads and stores of stack slots that did not escape are gone. */
static void
promote_slots(const Inliner *inliner, Id id)
{
	const Function *function = &inliner->module->functions.items[id];
	const Slots *slots = &inliner->survey->functions[id].slots;
	Body *body = &inliner->bodies[id];
	for (size_t slot = function->parameter_count; slot < slots->count; slot++)
		if (!body->escapes[slot])
			add_amount(&body->total, body->accesses[slot], -1);
	for (Id i = 0; i < function->instruction_count; i++) {
		const Instruction *instruction = &function->instructions[i];
		Addresses addresses = addresses_of(inliner->module, instruction);
		Id slot = addresses.end
		              ? slot_of(slots, operands_of(function, instruction)[addresses.first])
		              : NO_ID;
		if (slot != NO_ID && slot >= function->parameter_count && !body->escapes[slot])
			body->amounts[i] = (Amount){0};
	}
}

/* One site, seen from both ends. */
typedef struct {
	const Site *site;
	const Function *caller, *callee;
	const FunctionSurvey *outer, *inner;
	Body *into, *from;
	const Instruction *call;
	size_t passed; /* the arguments that have parameters */
} Call;

static Call
call_at(const Inliner *inliner, const Site *site)
{
	Id outer = function_of(inliner, site->caller);
	Id inner = function_of(inliner, site->callee);
	const Function *functions = inliner->module->functions.items;
	const FunctionSurvey *surveys = inliner->survey->functions;
	const Instruction *call = &functions[outer].instructions[site->instruction];
	return (Call){site,
	              &functions[outer],
	              &functions[inner],
	              &surveys[outer],
	              &surveys[inner],
	              &inliner->bodies[outer],
	              &inliner->bodies[inner],
	              call,
	              MIN(call->argument_count, functions[inner].parameter_count)};
}

static Id
argument_slot(const Call *call, size_t position)
{
	return slot_of(&call->outer->slots, operands_of(call->caller, call->call)[position]);
}

/* What the constant arguments of CALL fold in its callee, and what they leave dead. */
static void
fold_arguments(Inliner *inliner, const Call *call, Amount *constant, Amount *dead)
{
	if (call->callee->instruction_count > MAX_FOLDED_INSTRUCTIONS ||
	    call->passed < call->callee->parameter_count)
		return;
	bool any = false;
	inliner->arguments.count = 0;
	for (size_t i = 0; i < call->passed; i++) {
		Operand argument = folded(&call->outer->folding, operands_of(call->caller, call->call)[i]);
		VEC_PUSH(inliner->arguments, argument);
		any |= is_constant(argument);
	}
	if (!any)
		return;
	Folding folding = call->inner->folding;
	folding.arguments = inliner->arguments.items;
	fold(&folding, call->inner->order);
	for (Id block = 0; block < call->callee->block_count; block++) {
		for (Id i = call->callee->blocks[block].first; i < call->callee->blocks[block].end; i++) {
			if (!folding.is_live[block])
				add_amount(dead, call->from->amounts[i], 1);
			else if (folds_away(&folding, i))
				add_amount(constant, call->from->amounts[i], 1);
		}
	}
	folding_free(&folding);
}

/* The callee's loads and stores through pointers to the caller's stack. */
static int64_t
stack_savings(const Call *call)
{
	int64_t savings = 0;
	for (size_t i = 0; i < call->passed; i++) {
		Id slot = argument_slot(call, i);
		if (slot != NO_ID && slot >= call->caller->parameter_count && !call->from->escapes[i])
			savings += call->from->accesses[i].cost;
	}
	return savings;
}

static bool
is_last_use(const Inliner *inliner, Id callee)
{
	return inliner->module->globals.items[callee].is_local && inliner->uses[callee] == 1;
}

static int64_t
penalty_of(const Inliner *inliner, const Call *call)
{
	const int64_t *weights = inliner->survey->pricer.of;
	Id callee = call->site->callee;
	Amount size = call->from->total;
	int64_t excess = bounded(size.instructions - weights[WEIGHT_LARGE_CALLEE]);
	int64_t copies = MIN(bounded((int64_t)inliner->uses[callee] - 1), MAX_COPIED_CALLS);
	int64_t penalty = excess * weights[WEIGHT_SIZE_PERCENT] / 100 +
	                  bounded(size.cost * copies) * weights[WEIGHT_COPY_PERCENT] / 100;
	if (is_last_use(inliner, callee) && allows_bonuses(inliner->survey, call->site))
		penalty -= weights[WEIGHT_LAST_CALL];
	return penalty;
}

int64_t
net_cost(const Decision *decision)
{
	return decision->cost - decision->call_savings - decision->argument_savings -
	       decision->constant_savings - decision->dead_savings + decision->penalty;
}

/* Returns what would be left of the callee at the site. */
static Amount
weigh(Inliner *inliner, const Call *call, Decision *decision)
{
	const int64_t *weights = inliner->survey->pricer.of;
	Amount constant = {0};
	Amount dead = {0};
	Amount left = call->from->total;
	fold_arguments(inliner, call, &constant, &dead);
	add_amount(&left, constant, -1);
	add_amount(&left, dead, -1);

	decision->cost = call->from->total.cost;
	decision->call_savings = weights[call->call->opcode];
	decision->argument_savings =
	    call->call->argument_count * weights[WEIGHT_ARGUMENT] + stack_savings(call);
	decision->constant_savings = constant.cost;
	decision->dead_savings = dead.cost;
	decision->penalty = penalty_of(inliner, call);
	decision->threshold =
	    site_threshold(inliner->survey, call->site, inliner->policy, !left.branches);
	if (!decision->reason)
		decision->verdict = net_cost(decision) < MAX(decision->threshold, 1) ? VERDICT_PROFITABLE
		                                                                     : VERDICT_TOO_COSTLY;
	return left;
}

/* Inlined code shrinks: a tag that it returns is tested at once, and loads repeat the caller's. */
static Amount
simplified(const Inliner *inliner, Amount amount)
{
	const int64_t *weights = inliner->survey->pricer.of;
	int64_t rest = (amount.cost - amount.calls_cost) * weights[WEIGHT_KEPT_PERCENT] / 100;
	int64_t cost = amount.calls_cost + bounded(rest - weights[WEIGHT_SEAM]);
	double kept = amount.cost ? (double)cost / (double)amount.cost : 0;
	return (Amount){cost, llround((double)amount.instructions * kept), amount.branches,
	                amount.calls_cost};
}

/* The callee's slots and calls become the caller's. Returns how many instructions that adds. */
static int64_t
take_in(Inliner *inliner, const Call *call, Amount left)
{
	Body *into = call->into;
	Amount *at_site = &into->amounts[call->site->instruction];
	int64_t added = left.instructions - at_site->instructions;
	add_amount(&into->total, *at_site, -1);
	add_amount(&into->total, left, 1);
	*at_site = left;
	for (size_t i = 0; i < call->passed; i++) {
		Id slot = argument_slot(call, i);
		if (slot == NO_ID)
			continue;
		into->escapes[slot] |= call->from->escapes[i];
		add_amount(&into->accesses[slot], call->from->accesses[i], 1);
	}
	bool is_deleted = is_last_use(inliner, call->site->callee);
	inliner->uses[call->site->callee]--;
	for (size_t i = 0; i < MIN(call->from->calls.count, MAX_COPIED_CALLS); i++) {
		Id callee = call->from->calls.items[i];
		inliner->uses[callee] += !is_deleted;
		if (into->calls.count < MAX_COPIED_CALLS)
			VEC_PUSH(into->calls, callee);
		into->calls_itself |= callee == call->site->caller;
	}
	return added - (is_deleted ? call->from->total.instructions : 0);
}

static void
leave_call(const Call *call)
{
	for (size_t i = 0; i < call->call->argument_count; i++)
		if (argument_slot(call, i) != NO_ID)
			call->into->escapes[argument_slot(call, i)] = true;
	VEC_PUSH(call->into->calls, call->site->callee);
}

static Decision
decide(Inliner *inliner, const Site *site, RemarkVerdict known)
{
	Decision decision = {0};
	Id callee = function_of(inliner, site->callee);
	decision.reason =
	    forced_verdict(inliner->survey, site, inliner->policy.level,
	                   callee != NO_ID && inliner->bodies[callee].calls_itself, &decision.verdict);
	if (callee == NO_ID)
		return decision;
	Call call = call_at(inliner, site);
	Amount left = weigh(inliner, &call, &decision);
	decision.inlined = site->callee != site->caller &&
	                   is_inlined(known == VERDICT_COUNT ? decision.verdict : known);
	if (decision.inlined)
		decision.added = take_in(inliner, &call, simplified(inliner, left));
	else
		leave_call(&call);
	return decision;
}

static void
inline_into(Inliner *inliner, Id id, const RemarkVerdict *known, Decision *decisions)
{
	const FunctionSurvey *own = &inliner->survey->functions[id];
	inliner->bodies[id].calls.count = 0;
	for (size_t i = own->first_site; i < own->end_site; i++)
		decisions[i] =
		    decide(inliner, &inliner->survey->sites.items[i], known ? known[i] : VERDICT_COUNT);
	promote_slots(inliner, id);
}

static void
close_bodies(Inliner *inliner, InlineEstimate *estimate)
{
	for (size_t i = 0; i < inliner->module->functions.count; i++) {
		Id global = inliner->module->functions.items[i].global;
		Body *body = &inliner->bodies[i];
		estimate->sizes[i] = body->total.instructions;
		if (inliner->uses[global] || !inliner->module->globals.items[global].is_local)
			estimate->final_size += body->total.instructions;
		free(body->amounts);
		free(body->escapes);
		free(body->accesses);
		free(body->calls.items);
	}
}

InlineEstimate
estimate_inlining(const Survey *survey, Policy policy, const RemarkVerdict *known)
{
	const Module *module = survey->module;
	size_t global_count = module->globals.count;
	Inliner inliner = {.survey = survey, .module = module, .policy = policy};
	inliner.bodies = xcalloc(module->functions.count, sizeof *inliner.bodies);
	inliner.uses = xduplicate(survey->uses, global_count, sizeof *inliner.uses);
	InlineEstimate estimate = {xcalloc(survey->sites.count, sizeof *estimate.decisions),
	                           xcalloc(module->functions.count, sizeof *estimate.sizes), 0};
	for (Id id = 0; id < module->functions.count; id++)
		open_body(&inliner, id);
	for (size_t i = 0; i < global_count; i++) {
		Id id = function_of(&inliner, survey->calls.bottom_up[i]);
		if (id != NO_ID)
			inline_into(&inliner, id, known, estimate.decisions);
	}
	close_bodies(&inliner, &estimate);
	free(inliner.bodies);
	free(inliner.uses);
	free(inliner.arguments.items);
	return estimate;
}

void
estimate_free(InlineEstimate *estimate)
{
	free(estimate->decisions);
	free(estimate->sizes);
}
