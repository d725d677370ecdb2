#include "read/ir/tables.h"

#include <inttypes.h>
#include <stdlib.h>

#include "read/ir/identity.h"
#include "read/ir/reader.h"
#include "read/ir/skim.h"
#include "read/ir/syntax.h"

typedef struct {
	const WeightTables *weights;
	Output *out;
} FunctionTable;

static int64_t
function_cost(const Pricer *pricer, const Function *function)
{
	int64_t *prices = instruction_prices(pricer, function);
	int64_t cost = 0;
	for (size_t i = 0; i < function->instruction_count; i++)
		cost += prices[i];
	free(prices);
	return cost;
}

static void
put_functions(const Module *module, void *context)
{
	const FunctionTable *request = context;
	Pricer pricer = pricer_open(request->weights, module);
	uint64_t *hashes = global_hashes(module);
	for (size_t i = 0; i < module->functions.count; i++) {
		const Function *function = &module->functions.items[i];
		Str symbol = intern_key(&module->symbols, function->global);
		TableWriter *row = output_row(request->out);
		put_text(row, symbol);
		output_name(request->out, symbol);
		output_definition(request->out, symbol);
		put_count(row, function->lines);
		put_count(row, function->instruction_count);
		put_count(row, function_cost(&pricer, function));
		/* The letter keeps a spreadsheet from taking the hash for a number. */
		buf_printf(&row->pending, "h%016" PRIx64 "\t", hashes[function->global]);
		end_row(row);
	}
	free(hashes);
	pricer_close(&pricer);
}

void
write_functions(Paths inputs, const WeightTables *weights, Output *out)
{
	output_header(out, "function,name,def,lines,instructions,cost,hash");
	read_modules(inputs, put_functions, &(FunctionTable){weights, out});
}

/* SITES, by global, is all zeros before and after. */
static void
put_calls_of(const Module *module, const Function *function, uint32_t *sites, Output *out)
{
	const Instruction *end = function->instructions + function->instruction_count;
	for (const Instruction *call = function->instructions; call < end; call++)
		if (call->callee != NO_ID && !is_intrinsic(module, call->callee))
			sites[call->callee]++;
	for (const Instruction *call = function->instructions; call < end; call++) {
		if (call->callee == NO_ID || !sites[call->callee])
			continue;
		Str caller = intern_key(&module->symbols, function->global);
		Str callee = intern_key(&module->symbols, call->callee);
		TableWriter *row = output_row(out);
		put_text(row, caller);
		put_text(row, callee);
		output_name(out, caller);
		output_name(out, callee);
		put_count(row, sites[call->callee]);
		end_row(row);
		sites[call->callee] = 0;
	}
}

static void
put_calls(const Module *module, void *out)
{
	uint32_t *sites = xcalloc(module->globals.count, sizeof *sites);
	for (size_t i = 0; i < module->functions.count; i++)
		put_calls_of(module, &module->functions.items[i], sites, out);
	free(sites);
}

void
write_calls(Paths inputs, Output *out)
{
	output_header(out, "caller,callee,caller_name,callee_name,sites");
	read_modules(inputs, put_calls, out);
}

static void
put_lines(LineReader *lines, Str line, Output *out)
{
	TableWriter *row = output_row(out);
	output_name(out, cut_function_symbol(&line, lines->place));
	put_count(row, 1);
	put_count(row, skip_body(lines));
	end_row(row);
}

void
write_lines(Paths inputs, Output *out)
{
	output_header(out, "name,copies,lines");
	for (size_t i = 0; i < inputs.count; i++) {
		LineReader lines = lines_open(inputs.items[i]);
		Str line;
		for (LineKind kind; next_outer_line(&lines, &line, &kind);) {
			if (kind == LINE_DEFINE)
				put_lines(&lines, line, out);
			else if (kind == LINE_METADATA)
				skim_metadata(&lines);
		}
		lines_close(&lines);
	}
}
