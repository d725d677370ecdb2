/*
 * What instructions cost, and the constants of the inlining estimate: one table, "name weight".
 * There is one built in for CPUs and one for NVPTX, and the user's rows replace theirs.
 */
#ifndef IR_WEIGHTS_H
#define IR_WEIGHTS_H

#include "base/table/writer.h"
#include "read/ir/module.h"

typedef enum { TARGET_CPU, TARGET_NVPTX, TARGET_COUNT } Target;

/* These follow the opcodes. inline-cost(1) explains each. */
typedef enum {
	WEIGHT_ARGUMENT = OPCODE_COUNT,
	WEIGHT_CONDITION,
	WEIGHT_CASE,
	WEIGHT_INDEX,
	WEIGHT_DIVERGENCE,
	WEIGHT_SEAM,
	WEIGHT_KEPT_PERCENT,
	WEIGHT_LAST_CALL,
	WEIGHT_LARGE_CALLEE,
	WEIGHT_SIZE_PERCENT,
	WEIGHT_COPY_PERCENT,
	WEIGHT_STRAIGHT_PERCENT,
	WEIGHT_THRESHOLD_PERCENT,
	WEIGHT_O2,
	WEIGHT_O3,
	WEIGHT_OS,
	WEIGHT_OZ,
	WEIGHT_HINT,
	WEIGHT_LOOP,
	WEIGHT_COLD,
	WEIGHT_LANDING_PAD,
	WEIGHT_COUNT
} WeightName;

typedef struct {
	Interner names; /* the opcodes, then the constants, then prefixes of intrinsics' names */
	VEC(int64_t) of;
} Weights;

/* By target. */
typedef struct {
	Weights tables[TARGET_COUNT];
} WeightTables;

/* CHOICE is a target's name, a file, or null to leave each target its own table. */
WeightTables weights_load(const char *choice);
void weights_write(const Weights *weights, TableWriter *out);

/* The weights as they apply to one module. */
typedef struct {
	const Module *module;
	const int64_t *of;     /* by Opcode or WeightName */
	int64_t *of_intrinsic; /* by global; UNKNOWN for others */
} Pricer;

Pricer pricer_open(const WeightTables *tables, const Module *module);
/* By instruction; the caller frees the array. */
int64_t *instruction_prices(const Pricer *pricer, const Function *function);
void pricer_close(Pricer *pricer);

#endif
