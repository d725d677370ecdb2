#include "analyse/inline/survey.h"

#include <stdlib.h>

static EdgeList
call_edges(const Module *module)
{
	EdgeList edges = {0};
	for (size_t i = 0; i < module->functions.count; i++) {
		const Function *function = &module->functions.items[i];
		for (size_t k = 0; k < function->instruction_count; k++)
			if (function->instructions[k].callee != NO_ID)
				VEC_PUSH(edges, (Edge){function->global, function->instructions[k].callee});
	}
	return edges;
}

static bool
is_site(const Module *module, const Instruction *instruction)
{
	return instruction->callee != NO_ID && !is_intrinsic(module, instruction->callee);
}

/* Whether an instruction matters though nothing uses its result. */
static bool
has_effect(const Module *module, const Instruction *instruction, int64_t price)
{
	if (is_intrinsic(module, instruction->callee))
		return price > 0;
	return instruction->opcode <= OP_CALL || instruction->opcode == OP_STORE ||
	       (instruction->opcode >= OP_LANDINGPAD && instruction->opcode <= OP_FENCE);
}

/* By instruction. What only feeds an assumption is not needed. */
static bool *
find_needed(const Module *module, const Function *function, const FunctionSurvey *own)
{
	bool *needed = xcalloc(function->instruction_count, sizeof *needed);
	IdList pending = {0};
	for (size_t at = 0; at < own->order.count; at++) {
		Block block = function->blocks[own->order.items[at]];
		for (Id i = block.first; i < block.end; i++)
			if (has_effect(module, &function->instructions[i], own->prices[i]))
				VEC_PUSH(pending, i);
	}
	while (pending.count) {
		Id next = pending.items[--pending.count];
		const Instruction *instruction = &function->instructions[next];
		for (size_t i = 0; !needed[next] && i < instruction->operand_count; i++) {
			Operand operand = folded(&own->folding, operands_of(function, instruction)[i]);
			if (operand.kind == OPERAND_RESULT)
				VEC_PUSH(pending, operand.index);
		}
		needed[next] = true;
	}
	free(pending.items);
	return needed;
}

/* CANNOT_UNWIND is by global, and gets this function's answer. */
static void
find_live_code(const Module *module, const Function *function, FunctionSurvey *own,
               bool *cannot_unwind)
{
	own->order = block_order(function);
	own->slots = slots_find(module, function, own->order);
	own->may_unwind = xcalloc(function->instruction_count, sizeof *own->may_unwind);
	for (Id i = 0; i < function->instruction_count; i++) {
		const Instruction *call = &function->instructions[i];
		own->may_unwind[i] = is_call(call) &&
		                     !(call_attributes(module, call) & ATTRIBUTE_NOUNWIND) &&
		                     (call->callee == NO_ID || !cannot_unwind[call->callee]);
	}
	own->folding = (Folding){
	    .function = function, .forwarded = own->slots.forwarded, .may_unwind = own->may_unwind};
	fold(&own->folding, own->order);

	size_t kept = 0;
	bool unwinds = false;
	for (size_t at = 0; at < own->order.count; at++) {
		Id block = own->order.items[at];
		if (!own->folding.is_live[block])
			continue;
		own->order.items[kept++] = block;
		for (Id i = function->blocks[block].first; i < function->blocks[block].end; i++)
			unwinds |= own->may_unwind[i];
	}
	own->order.count = kept;
	cannot_unwind[function->global] = !unwinds;
}

static void
price_live_code(const Survey *survey, const Function *function, FunctionSurvey *own)
{
	own->prices = instruction_prices(&survey->pricer, function);
	bool *needed = find_needed(survey->module, function, own);
	for (Id i = 0; i < function->instruction_count; i++)
		if (!needed[i] || folds_away(&own->folding, i))
			own->prices[i] = 0;
	free(needed);
}

/* Takes back the mentions of a function that nothing uses, or else those in its dead calls. */
static void
forget_dead_uses(Survey *survey, Id id)
{
	const Module *module = survey->module;
	const Global *global = &module->globals.items[id];
	const Function *function = &module->functions.items[global->function];
	FunctionSurvey *own = &survey->functions[global->function];
	own->is_used = !global->is_local || survey->uses[id] > 0;
	for (size_t i = 0; !own->is_used && i < global->mention_count; i++)
		survey->uses[module->mentions.items[global->first_mention + i]]--;
	for (Id block = 0; own->is_used && block < function->block_count; block++)
		for (Id i = function->blocks[block].first; i < function->blocks[block].end; i++)
			if (!own->folding.is_live[block] && is_site(module, &function->instructions[i]))
				survey->uses[function->instructions[i].callee]--;
}

static void
add_sites(Survey *survey, const Function *function, FunctionSurvey *own)
{
	BlockHeat *heat = block_heat(survey->module, function, own->order);
	own->first_site = survey->sites.count;
	for (Id block = 0; block < function->block_count; block++) {
		bool is_dead_end = terminator_of(function, block)->opcode == OP_UNREACHABLE;
		for (Id i = function->blocks[block].first; i < function->blocks[block].end; i++)
			if (own->folding.is_live[block] && is_site(survey->module, &function->instructions[i]))
				VEC_PUSH(survey->sites, (Site){function->global, function->instructions[i].callee,
				                               i, heat[block], is_dead_end});
	}
	own->end_site = survey->sites.count;
	free(heat);
}

Survey
survey_module(const Module *module, const WeightTables *weights)
{
	size_t count = module->globals.count;
	Survey survey = {.module = module,
	                 .pricer = pricer_open(weights, module),
	                 .calls = global_order(module, call_edges(module)),
	                 .functions = xcalloc(module->functions.count, sizeof *survey.functions),
	                 .uses = xcalloc(count, sizeof *survey.uses)};
	bool *cannot_unwind = xcalloc(count, sizeof *cannot_unwind);
	for (size_t i = 0; i < count; i++) {
		Id id = module->globals.items[survey.calls.bottom_up[i]].function;
		if (id == NO_ID)
			continue;
		find_live_code(module, &module->functions.items[id], &survey.functions[id], cannot_unwind);
		price_live_code(&survey, &module->functions.items[id], &survey.functions[id]);
	}
	free(cannot_unwind);

	for (size_t i = 0; i < module->mentions.count; i++)
		survey.uses[module->mentions.items[i]]++;
	for (size_t i = count; i--;)
		if (module->globals.items[survey.calls.bottom_up[i]].function != NO_ID)
			forget_dead_uses(&survey, survey.calls.bottom_up[i]);
	for (size_t i = 0; i < module->functions.count; i++)
		if (survey.functions[i].is_used)
			add_sites(&survey, &module->functions.items[i], &survey.functions[i]);
	return survey;
}

void
survey_free(Survey *survey)
{
	for (size_t i = 0; i < survey->module->functions.count; i++) {
		FunctionSurvey *own = &survey->functions[i];
		free(own->order.items);
		slots_free(&own->slots);
		folding_free(&own->folding);
		free(own->may_unwind);
		free(own->prices);
	}
	pricer_close(&survey->pricer);
	global_order_free(&survey->calls);
	free(survey->functions);
	free(survey->sites.items);
	free(survey->uses);
}
