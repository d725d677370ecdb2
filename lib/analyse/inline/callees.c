#include "analyse/inline/callees.h"

#include "read/ir/backend_time.h"

typedef struct CalleeTotal {
	Str symbol;
	int64_t size, sites, inlined, added;
	int64_t inlined_change, added_change;
} CalleeTotal;

/* Null for a callee without a body. */
static CalleeTotal *
total_for(Callees *callees, const Module *module, Id callee)
{
	if (module->globals.items[callee].function == NO_ID)
		return NULL;
	Id id = intern(&callees->symbols, intern_key(&module->symbols, callee));
	if (id == callees->totals.count)
		VEC_PUSH(callees->totals, (CalleeTotal){.symbol = intern_key(&callees->symbols, id)});
	return &callees->totals.items[id];
}

void
callees_add(Callees *callees, const Survey *survey, const InlineEstimate *estimate)
{
	callees->final_size += estimate->final_size;
	for (size_t i = 0; i < survey->sites.count; i++) {
		Id callee = survey->sites.items[i].callee;
		CalleeTotal *total = total_for(callees, survey->module, callee);
		if (!total)
			continue;
		total->size = estimate->sizes[survey->module->globals.items[callee].function];
		total->sites++;
		total->inlined += estimate->decisions[i].inlined;
		total->added += estimate->decisions[i].added;
	}
}

void
callees_add_change(Callees *callees, const Survey *survey, const InlineEstimate *before,
                   const InlineEstimate *after)
{
	for (size_t i = 0; i < survey->sites.count; i++) {
		CalleeTotal *total = total_for(callees, survey->module, survey->sites.items[i].callee);
		if (!total)
			continue;
		total->inlined_change += after->decisions[i].inlined - before->decisions[i].inlined;
		total->added_change += after->decisions[i].added - before->decisions[i].added;
	}
}

static int
by_added(const void *left, const void *right)
{
	const CalleeTotal *a = left;
	const CalleeTotal *b = right;
	return a->added != b->added ? COMPARE(b->added, a->added) : str_compare(a->symbol, b->symbol);
}

void
callees_write(Callees *callees, Nanos backend_time, bool with_changes, Output *out)
{
#define COLUMNS "function,name,def,size,sites,inlined,added,added_ms"
	output_header(out, with_changes ? COLUMNS ",inlined_change,added_change,change_ms" : COLUMNS);
	VEC_SORT(callees->totals, by_added);
	for (size_t i = 0; i < callees->totals.count; i++) {
		const CalleeTotal *total = &callees->totals.items[i];
		if (!total->inlined && !total->inlined_change && !total->added_change)
			continue;
		TableWriter *row = output_row(out);
		put_text(row, total->symbol);
		output_name(out, total->symbol);
		output_definition(out, total->symbol);
		put_count(row, total->size);
		put_count(row, total->sites);
		put_count(row, total->inlined);
		put_count(row, total->added);
		put_time(row, time_share(backend_time, total->added, callees->final_size));
		if (with_changes) {
			put_count(row, total->inlined_change);
			put_count(row, total->added_change);
			put_time(row, time_share(backend_time, total->added_change, callees->final_size));
		}
		end_row(row);
	}
}
