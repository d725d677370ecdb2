#include "analyse/order/order_file.h"

#include <stdlib.h>

#include "analyse/order/cluster.h"
#include "read/demangle/demangle.h"

enum { TYPICAL_BYTES = 256 };

static Id
function_for(const CallGraph *graph, Str symbol, Buf *name)
{
	Id function = intern_find(&graph->functions, symbol);
	for (DemangleStyle style = DEMANGLE_HASHED; function == NO_ID && style <= DEMANGLE_PLAIN;
	     style++) {
		name->len = 0;
		demangle(name, symbol, style);
		function = intern_find(&graph->functions, buf_str(name));
	}
	return function;
}

/* Fills SYMBOLS and BYTES, both by function. A name without its hash may stand for many symbols. */
static void
find_symbols(const CallGraph *graph, const CodeSizes *program, StrList *symbols, int64_t *bytes)
{
	Buf name = {0};
	Id *by_name = intern_sorted(&program->symbols);
	for (size_t i = 0; i < program->bytes.count; i++) {
		Str symbol = intern_key(&program->symbols, by_name[i]);
		Id function = function_for(graph, symbol, &name);
		if (function == NO_ID)
			continue;
		VEC_PUSH(symbols[function], symbol);
		bytes[function] += MAX(program->bytes.items[by_name[i]], 1);
	}
	free(by_name);
	free(name.ptr);
}

static void
take_names_as_symbols(const CallGraph *graph, StrList *symbols, int64_t *bytes)
{
	for (Id id = 0; id < intern_count(&graph->functions); id++) {
		Str name = intern_key(&graph->functions, id);
		if (str_find(name, STR("::")))
			die("'%.*s' is demangled, so no linker knows it; give the program's symbols with '-s'",
			    STR_ARG(name));
		VEC_PUSH(symbols[id], name);
		bytes[id] = TYPICAL_BYTES;
	}
}

void
write_order_file(const CallGraph *graph, const CodeSizes *program, TableWriter *out)
{
	size_t count = intern_count(&graph->functions);
	StrList *symbols = xcalloc(count, sizeof *symbols);
	int64_t *bytes = xcalloc(count, sizeof *bytes);
	if (program)
		find_symbols(graph, program, symbols, bytes);
	else
		take_names_as_symbols(graph, symbols, bytes);
	IdList order = cluster_functions(graph, bytes);
	if (!order.count)
		die("none of the functions is among the program's symbols; are they of another build?");
	for (size_t i = 0; i < order.count; i++) {
		StrList own = symbols[order.items[i]];
		for (size_t k = 0; k < own.count; k++) {
			put_field(out, own.items[k]);
			end_row(out);
		}
	}
}
