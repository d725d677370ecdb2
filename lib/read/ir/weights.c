#include "read/ir/weights.h"

#include <stdlib.h>

#include "base/choice.h"
#include "base/table/reader.h"

enum { PLAIN = 5, MAX_WEIGHT = 1000000 };

typedef struct {
	const char *name;
	int64_t by_target[TARGET_COUNT];
} BuiltIn;

static const char *const target_names[TARGET_COUNT] = {"cpu", "nvptx"};

/* In the order of WeightName. */
static const BuiltIn constants[WEIGHT_COUNT - OPCODE_COUNT] = {
    {"argument", {5, 5}},
    {"condition", {1, 5}},
    {"case", {7, 10}},
    {"index", {5, 5}},
    {"divergence", {0, 50}},
    {"seam", {15, 15}},
    {"kept_percent", {90, 90}},
    {"last_call", {15000, 15000}},
    {"large_callee", {500, 500}},
    {"size_percent", {40, 40}},
    {"copy_percent", {0, 0}},
    {"straight_percent", {50, 50}},
    {"threshold_percent", {100, 1100}},
    {"threshold_O2", {225, 225}},
    {"threshold_O3", {250, 250}},
    {"threshold_Os", {50, 50}},
    {"threshold_Oz", {5, 5}},
    {"threshold_hint", {325, 325}},
    {"threshold_loop", {525, 525}},
    {"threshold_cold", {45, 45}},
    {"threshold_landing_pad", {45, 45}},
};

/* An instruction that is not here weighs PLAIN. */
static const BuiltIn instructions[] = {
    {"ret", {0, 0}},
    {"br", {0, 0}},
    {"switch", {0, 0}},
    {"unreachable", {0, 0}},
    {"alloca", {0, 0}},
    {"phi", {0, 0}},
    {"getelementptr", {0, 0}},
    {"extractvalue", {0, 0}},
    {"trunc", {0, 0}},
    {"zext", {0, 0}},
    {"bitcast", {0, 0}},
    {"ptrtoint", {0, 0}},
    {"inttoptr", {0, 0}},
    {"freeze", {0, 0}},
    {"load", {1, 1}},
    {"store", {3, 3}},
    {"icmp", {3, 3}},
    {"fcmp", {3, 3}},
    {"call", {30, 30}},
    {"invoke", {30, 30}},
    {"atomicrmw", {5, 50}},
    {"cmpxchg", {5, 50}},
    {"fence", {5, 20}},
    {"llvm.", {5, 10}},
    {"llvm.assume", {0, 0}},
    {"llvm.dbg.", {0, 0}},
    {"llvm.expect", {0, 0}},
    {"llvm.experimental.noalias.", {0, 0}},
    {"llvm.is.constant", {0, 0}},
    {"llvm.lifetime.", {0, 0}},
    {"llvm.mem", {5, 10}},
    {"llvm.nvvm.atomic.", {5, 50}},
    {"llvm.nvvm.bar", {5, 100}},
    {"llvm.nvvm.cos.approx", {5, 1}},
    {"llvm.nvvm.ex2.approx", {5, 1}},
    {"llvm.nvvm.fence", {5, 20}},
    {"llvm.nvvm.lg2.approx", {5, 1}},
    {"llvm.nvvm.membar", {5, 20}},
    {"llvm.nvvm.read.ptx.sreg.", {5, 1}},
    {"llvm.nvvm.rsqrt.approx", {5, 1}},
    {"llvm.nvvm.sin.approx", {5, 1}},
    {"llvm.nvvm.tex.", {5, 15}},
};

static void
set_weight(Weights *weights, Str name, int64_t weight)
{
	Id id = intern(&weights->names, name);
	if (id == weights->of.count)
		VEC_PUSH(weights->of, 0);
	weights->of.items[id] = weight;
}

static Weights
built_in(Target target)
{
	Weights weights = {0};
	for (Opcode opcode = 0; opcode < OPCODE_COUNT; opcode++)
		set_weight(&weights, opcode_name(opcode), PLAIN);
	for (size_t i = 0; i < COUNT_OF(constants); i++)
		set_weight(&weights, str_from(constants[i].name), constants[i].by_target[target]);
	for (size_t i = 0; i < COUNT_OF(instructions); i++)
		set_weight(&weights, str_from(instructions[i].name), instructions[i].by_target[target]);
	return weights;
}

static void
replace_weights(WeightTables *tables, const char *path)
{
	TableReader *input = table_open(one_path(path), "name,weight");
	Column names = header_need(&input->header, STR("name"));
	Column values = header_need(&input->header, STR("weight"));
	for (const Row *row; (row = table_next(input));) {
		Str name = row_name(row, names);
		if (intern_find(&tables->tables->names, name) == NO_ID && !str_starts(name, STR("llvm.")))
			row_refuse(row, names, "has no weight; 'inline-cost -W' lists those that have");
		int64_t weight = row_count(row, values);
		if (weight == UNKNOWN || weight > MAX_WEIGHT)
			row_refuse(row, values, "is not a whole number from 0 to a million");
		for (Target target = 0; target < TARGET_COUNT; target++)
			set_weight(&tables->tables[target], name, weight);
	}
}

WeightTables
weights_load(const char *choice)
{
	size_t chosen = find_choice(str_from(choice ? choice : ""), target_names, TARGET_COUNT);
	WeightTables tables;
	for (Target target = 0; target < TARGET_COUNT; target++)
		tables.tables[target] = built_in(chosen < TARGET_COUNT ? (Target)chosen : target);
	if (choice && chosen == TARGET_COUNT)
		replace_weights(&tables, choice);
	return tables;
}

void
weights_write(const Weights *weights, TableWriter *out)
{
	put_header(out, "name,weight");
	for (Id id = 0; id < weights->of.count; id++) {
		put_field(out, intern_key(&weights->names, id));
		put_count(out, weights->of.items[id]);
		end_row(out);
	}
}

/* The longest prefix wins. */
static int64_t
intrinsic_weight(const Weights *weights, Str symbol)
{
	int64_t weight = UNKNOWN;
	size_t longest = 0;
	for (Id id = WEIGHT_COUNT; id < weights->of.count; id++) {
		Str prefix = intern_key(&weights->names, id);
		if (prefix.len > longest && str_starts(symbol, prefix)) {
			longest = prefix.len;
			weight = weights->of.items[id];
		}
	}
	return weight;
}

Pricer
pricer_open(const WeightTables *tables, const Module *module)
{
	const Weights *weights = &tables->tables[module->is_nvptx ? TARGET_NVPTX : TARGET_CPU];
	Pricer pricer = {module, weights->of.items, xcalloc(module->globals.count, sizeof(int64_t))};
	for (Id id = 0; id < module->globals.count; id++)
		pricer.of_intrinsic[id] = is_intrinsic(module, id)
		                              ? intrinsic_weight(weights, intern_key(&module->symbols, id))
		                              : UNKNOWN;
	return pricer;
}

static bool
is_variable(Operand operand)
{
	return operand.kind == OPERAND_PARAMETER || operand.kind == OPERAND_RESULT;
}

static int64_t
instruction_price(const Pricer *pricer, const Function *function, const Instruction *instruction)
{
	int64_t price = pricer->of[instruction->opcode];
	uint32_t count = instruction->operand_count;
	switch (instruction->opcode) {
	case OP_CALL:
	case OP_INVOKE:
		if (instruction->callee != NO_ID && pricer->of_intrinsic[instruction->callee] != UNKNOWN)
			return pricer->of_intrinsic[instruction->callee];
		return price + instruction->argument_count * pricer->of[WEIGHT_ARGUMENT];
	case OP_BR:
		return price + (count > 1 ? pricer->of[WEIGHT_CONDITION] : 0);
	case OP_SWITCH:
		return price + (count > 2 ? (count - 2) / 2 * pricer->of[WEIGHT_CASE] : 0);
	case OP_GETELEMENTPTR:
		for (uint32_t i = 2; i < count; i++)
			if (is_variable(operands_of(function, instruction)[i]))
				return price + pricer->of[WEIGHT_INDEX];
		return price;
	default:
		return price;
	}
}

static bool
reads_thread_index(const Module *module, Id callee)
{
	Str symbol = callee == NO_ID ? STR("") : intern_key(&module->symbols, callee);
	return str_eat(&symbol, STR("llvm.nvvm.read.ptx.sreg.")) &&
	       (str_starts(symbol, STR("tid")) || str_starts(symbol, STR("laneid")));
}

/* A branch on what was computed from the thread's index sends a warp both ways. */
static void
add_divergence(const Pricer *pricer, const Function *function, int64_t *prices)
{
	bool *varies = xcalloc(function->instruction_count, sizeof *varies);
	for (Id i = 0; i < function->instruction_count; i++) {
		const Instruction *instruction = &function->instructions[i];
		const Operand *operands = operands_of(function, instruction);
		varies[i] = reads_thread_index(pricer->module, instruction->callee);
		for (size_t k = 0; k < instruction->operand_count; k++)
			varies[i] |= operands[k].kind == OPERAND_RESULT && varies[operands[k].index];
		if (varies[i] && (instruction->opcode == OP_BR || instruction->opcode == OP_SWITCH))
			prices[i] += pricer->of[WEIGHT_DIVERGENCE];
	}
	free(varies);
}

int64_t *
instruction_prices(const Pricer *pricer, const Function *function)
{
	int64_t *prices = xcalloc(function->instruction_count, sizeof *prices);
	for (Id i = 0; i < function->instruction_count; i++)
		prices[i] = instruction_price(pricer, function, &function->instructions[i]);
	if (pricer->of[WEIGHT_DIVERGENCE])
		add_divergence(pricer, function, prices);
	return prices;
}

void
pricer_close(Pricer *pricer)
{
	free(pricer->of_intrinsic);
}
