#include "analyse/inline/flow.h"

#include <stdlib.h>

#include "base/graph/graph.h"
#include "read/ir/syntax.h"

/* LLVM's relative weights for a branch's targets. */
#define PLAIN_WEIGHT 1048575.0
#define COLD_WEIGHT 65535.0
#define RARE_WEIGHT 1.0
#define LOOP_TRIPS 31.0
#define EXPECTED_ODDS 2000.0
#define MAX_LOOP_SCALE 4096.0

/* Deeper loops count as straight code, which bounds the time. */
enum { MAX_LOOP_DEPTH = 16 };

typedef struct {
	Id block;
	uint32_t next_operand;
} BlockVisit;

/*
 * Blocks are known by their place in the order here, so an edge that does not ascend is a loop's.
 */
typedef struct {
	const Module *module;
	const Function *function;
	IdList order;
	Id *place; /* by block; NO_ID for a dead one */
	EdgeList edges;
	size_t *first_edge; /* by place, and one more */
	double *chance;     /* by edge */
	BlockHeat *heat;    /* by place */
	double *loop_scale; /* by place: how often a loop's header runs for each entry */
	VEC(IdList) loops;  /* each in order, so its header first; outer ones first */
} Flow;

IdList
block_order(const Function *function)
{
	IdList order = {0};
	VEC(BlockVisit) path = {0};
	bool *seen = xcalloc(function->block_count, sizeof *seen);
	seen[0] = true;
	VEC_PUSH(path, (BlockVisit){0, 0});
	while (path.count) {
		BlockVisit *visit = &VEC_LAST(path);
		const Instruction *last = terminator_of(function, visit->block);
		if (visit->next_operand == last->operand_count) {
			VEC_PUSH(order, visit->block);
			path.count--;
			continue;
		}
		Operand next = operands_of(function, last)[visit->next_operand++];
		if (next.kind == OPERAND_BLOCK && !seen[next.index]) {
			seen[next.index] = true;
			VEC_PUSH(path, (BlockVisit){next.index, 0});
		}
	}
	for (size_t i = 0; i < order.count / 2; i++) {
		size_t k = order.count - 1 - i;
		Id block = order.items[i];
		order.items[i] = order.items[k];
		order.items[k] = block;
	}
	free(path.items);
	free(seen);
	return order;
}

static void
find_edges(Flow *flow)
{
	for (Id at = 0; at < flow->order.count; at++) {
		const Instruction *last = terminator_of(flow->function, flow->order.items[at]);
		const Operand *operands = operands_of(flow->function, last);
		for (size_t i = 0; i < last->operand_count; i++)
			if (operands[i].kind == OPERAND_BLOCK && flow->place[operands[i].index] != NO_ID)
				VEC_PUSH(flow->edges, (Edge){at, flow->place[operands[i].index]});
		flow->first_edge[at + 1] = flow->edges.count;
	}
}

static int
ascending(const void *a, const void *b)
{
	return COMPARE(*(const Id *)a, *(const Id *)b);
}

/*
 * All that leads back to HEADER from after it. MARKS, by place, holds the last header to take it.
 */
static IdList
loop_body(const Graph *predecessors, Id header, Id *marks)
{
	IdList body = {0};
	VEC_PUSH(body, header);
	for (size_t next = 0; next < body.count; next++) {
		Ids sources = graph_targets(predecessors, body.items[next]);
		for (size_t i = 0; i < sources.count; i++) {
			if (sources.items[i] > header && marks[sources.items[i]] != header + 1) {
				marks[sources.items[i]] = header + 1;
				VEC_PUSH(body, sources.items[i]);
			}
		}
	}
	VEC_SORT(body, ascending);
	return body;
}

static void
find_loops(Flow *flow)
{
	Graph successors = graph_build(flow->order.count, flow->edges.items, flow->edges.count);
	Graph predecessors = graph_reverse(&successors);
	Id *marks = xcalloc(flow->order.count, sizeof *marks);
	for (Id header = 0; header < flow->order.count; header++) {
		Ids sources = graph_targets(&predecessors, header);
		flow->loop_scale[header] = 1;
		if (!sources.count || sources.items[sources.count - 1] < header ||
		    flow->heat[header].loop_depth == MAX_LOOP_DEPTH)
			continue;
		IdList body = loop_body(&predecessors, header, marks);
		for (size_t i = 0; i < body.count; i++)
			flow->heat[body.items[i]].loop_depth++;
		VEC_PUSH(flow->loops, body);
	}
	free(marks);
	graph_free(&successors);
	graph_free(&predecessors);
}

static bool
is_landing_pad(const Function *function, Id block)
{
	const Instruction *first = &function->instructions[function->blocks[block].first];
	while (first->opcode == OP_PHI && first < terminator_of(function, block))
		first++;
	return first->opcode == OP_LANDINGPAD || first->opcode == OP_CLEANUPPAD ||
	       first->opcode == OP_CATCHSWITCH;
}

static double
own_weight(const Flow *flow, Id block)
{
	const Function *function = flow->function;
	if (terminator_of(function, block)->opcode == OP_UNREACHABLE || is_landing_pad(function, block))
		return RARE_WEIGHT;
	for (size_t i = function->blocks[block].first; i < function->blocks[block].end; i++)
		if (is_call(&function->instructions[i]) &&
		    call_attributes(flow->module, &function->instructions[i]) & ATTRIBUTE_COLD)
			return COLD_WEIGHT;
	return PLAIN_WEIGHT;
}

/* By place. A block is no likelier than the likeliest that it leads to. */
static double *
block_weights(const Flow *flow)
{
	double *weights = xcalloc(flow->order.count, sizeof *weights);
	for (size_t at = flow->order.count; at--;) {
		double onward = flow->first_edge[at] == flow->first_edge[at + 1] ? PLAIN_WEIGHT : 0;
		for (size_t i = flow->first_edge[at]; i < flow->first_edge[at + 1]; i++) {
			Id to = flow->edges.items[i].to;
			onward = MAX(onward, to > at ? weights[to] : PLAIN_WEIGHT);
		}
		double own = own_weight(flow, flow->order.items[at]);
		weights[at] = MIN(own, onward);
	}
	return weights;
}

/* What llvm.expect says of the branch LAST: 1 or 0; otherwise NO_ID. */
static Id
expected_condition(const Flow *flow, const Instruction *last)
{
	const Operand *condition = operands_of(flow->function, last);
	if (last->opcode != OP_BR || condition->kind != OPERAND_RESULT)
		return NO_ID;
	const Instruction *call = &flow->function->instructions[condition->index];
	if (call->callee == NO_ID || call->argument_count != 2 ||
	    !str_starts(intern_key(&flow->module->symbols, call->callee), STR("llvm.expect.")))
		return NO_ID;
	return operands_of(flow->function, call)[1].index;
}

/* Weighs the edges from AT as the IR says, if it does. */
static bool
take_stated_weights(Flow *flow, Id at)
{
	const Instruction *last = terminator_of(flow->function, flow->order.items[at]);
	double *chance = flow->chance + flow->first_edge[at];
	size_t count = flow->first_edge[at + 1] - flow->first_edge[at];
	Id expected = count == 2 ? expected_condition(flow, last) : NO_ID;
	if (expected != NO_ID) {
		chance[0] = expected ? EXPECTED_ODDS : 1;
		chance[1] = expected ? 1 : EXPECTED_ODDS;
		return true;
	}
	Str stated = is_call(last) ? STR("") : module_branch_weights(flow->module, last->note);
	str_eat(&stated, STR(", !\"expected\""));
	size_t taken = 0;
	for (; taken < count && str_eat(&stated, STR(", i32 ")); taken++) {
		Id weight = cut_number(&stated);
		chance[taken] = MAX(weight, 1);
	}
	return taken == count && str_equal(stated, STR("}"));
}

static void
find_chances(Flow *flow)
{
	double *weights = block_weights(flow);
	for (Id at = 0; at < flow->order.count; at++) {
		bool is_stated = take_stated_weights(flow, at);
		double total = 0;
		for (size_t i = flow->first_edge[at]; i < flow->first_edge[at + 1]; i++) {
			Id to = flow->edges.items[i].to;
			bool leaves_loop = flow->heat[to].loop_depth < flow->heat[at].loop_depth;
			if (!is_stated)
				flow->chance[i] = weights[to] / (leaves_loop ? LOOP_TRIPS : 1);
			total += flow->chance[i];
		}
		for (size_t i = flow->first_edge[at]; i < flow->first_edge[at + 1]; i++)
			flow->chance[i] /= total;
	}
	free(weights);
}

/*
 * Sends one run from the first of PLACES through the rest, and returns the share that comes back.
 */
static double
spread(Flow *flow, IdList places)
{
	double returned = 0;
	for (size_t i = 0; i < places.count; i++)
		flow->heat[places.items[i]].frequency = i == 0;
	for (size_t i = 0; i < places.count; i++) {
		Id at = places.items[i];
		double frequency = flow->heat[at].frequency *= flow->loop_scale[at];
		for (size_t k = flow->first_edge[at]; k < flow->first_edge[at + 1]; k++) {
			Id to = flow->edges.items[k].to;
			if (to > at)
				flow->heat[to].frequency += frequency * flow->chance[k];
			else if (to == places.items[0])
				returned += frequency * flow->chance[k];
		}
	}
	return returned;
}

/* Wu and Larus's method: inner loops first, each then standing for its number of rounds. */
static void
find_frequencies(Flow *flow)
{
	for (size_t i = flow->loops.count; i--;) {
		IdList body = flow->loops.items[i];
		double leaving = 1 - spread(flow, body);
		flow->loop_scale[body.items[0]] = 1 / MAX(leaving, 1 / MAX_LOOP_SCALE);
		free(body.items);
	}
	IdList all = {0};
	for (Id at = 0; at < flow->order.count; at++)
		VEC_PUSH(all, at);
	spread(flow, all);
	free(all.items);
}

static void
find_unwinding(Flow *flow)
{
	for (Id at = 1; at < flow->order.count; at++)
		flow->heat[at].unwinds = true;
	for (size_t i = 0; i < flow->edges.count; i++) {
		Edge edge = flow->edges.items[i];
		if (!flow->heat[edge.from].unwinds &&
		    !is_landing_pad(flow->function, flow->order.items[edge.to]))
			flow->heat[edge.to].unwinds = false;
	}
}

BlockHeat *
block_heat(const Module *module, const Function *function, IdList order)
{
	Flow flow = {.module = module, .function = function, .order = order};
	flow.place = no_ids(function->block_count);
	for (Id at = 0; at < order.count; at++)
		flow.place[order.items[at]] = at;
	flow.first_edge = xcalloc(order.count + 1, sizeof *flow.first_edge);
	flow.heat = xcalloc(order.count, sizeof *flow.heat);
	flow.loop_scale = xcalloc(order.count, sizeof *flow.loop_scale);
	find_edges(&flow);
	flow.chance = xcalloc(flow.edges.count, sizeof *flow.chance);
	find_loops(&flow);
	find_chances(&flow);
	find_frequencies(&flow);
	find_unwinding(&flow);

	BlockHeat *by_block = xcalloc(function->block_count, sizeof *by_block);
	for (Id at = 0; at < order.count; at++)
		by_block[order.items[at]] = flow.heat[at];
	free(flow.place);
	free(flow.edges.items);
	free(flow.first_edge);
	free(flow.chance);
	free(flow.heat);
	free(flow.loop_scale);
	free(flow.loops.items);
	return by_block;
}
