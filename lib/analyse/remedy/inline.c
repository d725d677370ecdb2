#include "analyse/remedy/inline.h"

#include <stdlib.h>

#include "analyse/generics/catalog.h"
#include "analyse/remedy/finder.h"
#include "base/text/human.h"
#include "load/details.h"
#include "predict/schedule/units.h"
#include "read/rust/syntax.h"

/* A judgement: unoptimised code takes about as long to generate as to check, and seldom thrice
 * that. */
enum { ORDINARY_BACKEND_FACTOR = 3 };

Forced
forced_into(Recording *recording, Id caller)
{
	const Codebase *codebase = codebase_of(recording);
	const SymbolDetails *details = details_of(recording);
	const Symbol *symbol = &codebase->symbols[caller];
	Nanos excess =
	    catalog_of(recording)->plain[caller] - ORDINARY_BACKEND_FACTOR * symbol->work.frontend;
	Ids needs = excess > 0 ? graph_targets(&codebase->needs, caller) : (Ids){0};
	Id callee = excess > 0 && details[caller].shape == SHAPE_ALWAYS_INLINE ? caller : NO_ID;
	for (size_t i = 0; i < needs.count && callee == NO_ID; i++)
		if (details[needs.items[i]].shape == SHAPE_ALWAYS_INLINE)
			callee = needs.items[i];
	if (callee == NO_ID || !str_equal(unit_text(recording, symbol->unit, "opt_level"), STR("0")))
		return (Forced){NO_ID, 0};
	return (Forced){callee, excess};
}

/* Helpers that are marked so call one another, so those of a module are mended together. */
typedef struct {
	Id callee; /* that of the dearest caller */
	Nanos most, backend;
	size_t callers;
	TrimList trims;
} ForcingModule;

static void
propose_module(Finder *finder, const ForcingModule *module)
{
	Recording *recording = finder->recording;
	const Symbol *callee = &codebase_of(recording)->symbols[module->callee];
	Remedy remedy = {"inline", callee->unit, .trims = module->trims};
	buf_printf(&remedy.advice, "Write #[inline] for #[inline(always)] on ");
	add_title_and_place(&remedy.advice, recording, module->callee);
	buf_printf(&remedy.advice, " and the helpers that it calls");
	buf_printf(
	    &remedy.evidence,
	    "LLVM obeys it even without optimisation, and so %zu callers take %s more to generate than "
	    "their own code would. To keep it in release builds, use cfg_attr(not(debug_assertions), "
	    "...).",
	    module->callers, duration_text(module->backend));
	buf_printf(&remedy.command, "tsv-pick -d backend_ms -n 20 -c symbol,frontend_ms,backend_ms");
	add_table_path(&remedy.command, finder, "symbols.tsv");
	put_remedy(finder, &remedy);
}

static void
find_forcing_modules(Finder *finder)
{
	const Codebase *codebase = codebase_of(finder->recording);
	ForcingModule *modules = xcalloc(codebase->modules.count, sizeof *modules);
	for (Id id = 0; id < codebase->symbol_count; id++) {
		Forced forced = forced_into(finder->recording, id);
		if (forced.callee == NO_ID)
			continue;
		ForcingModule *module = &modules[codebase->symbols[forced.callee].module];
		module->callee = forced.backend > module->most ? forced.callee : module->callee;
		module->most = MAX(module->most, forced.backend);
		module->backend += forced.backend;
		module->callers++;
		trim_of(&module->trims, codebase->symbols[id].unit)->backend += forced.backend;
	}
	for (size_t i = 0; i < codebase->modules.count; i++) {
		if (could_matter(finder, modules[i].backend))
			propose_module(finder, &modules[i]);
		free(modules[i].trims.items);
	}
	free(modules);
}

/* In an optimised build, record -i has had inline-cost weigh what LLVM chose to inline. */
static void
consider_inlined(Finder *finder, const Row *row)
{
	Recording *recording = finder->recording;
	Id unit = unit_of_row(&recording->build, row, column_of(row, "unit"));
	Str def = text_in(row, "def");
	Trim trim = {unit, .backend = row_millionths(row, column_of(row, "added_ms"))};
	Str crate = first_word(str_skip(def, str_starts(def, STR("<"))));
	if (!could_matter(finder, trim.backend) || !str_equal(crate, recording->facts[unit].crate))
		return;
	Remedy remedy = {"inline", unit, .trims = {&trim, 1, 1}};
	buf_printf(&remedy.advice, "Mark %.*s #[inline(never)], if it is not hot", STR_ARG(def));
	buf_printf(
	    &remedy.evidence,
	    "inline-cost finds it inlined at %s calls, which adds %s. The program may run slower.",
	    text_in(row, "inlined").ptr, duration_text(trim.backend));
	buf_printf(&remedy.command, "tsv-pick -w");
	add_argument(&remedy.command, "def=", def);
	add_table_path(&remedy.command, finder, "inlined.tsv");
	put_remedy(finder, &remedy);
}

void
find_forced_inlining(Finder *finder)
{
	if (!has_dear_unit(finder))
		return;
	find_forcing_modules(finder);
	Table inlined =
	    table_rest(recording_table(finder->recording, "inlined.tsv", "unit,def,inlined,added_ms"));
	for (size_t i = 0; i < inlined.rows.count; i++)
		consider_inlined(finder, &inlined.rows.items[i]);
}
