/* One cause whose cost shows in many items: a proof, a large constant, or a deep type. */
#include <stdlib.h>

#include "analyse/generics/family.h"
#include "analyse/remedy/diagnosis.h"
#include "base/text/human.h"
#include "load/details.h"
#include "load/tasks.h"

/* A judgement, of the unit's frontend: every crate proves Send and Sized for all its items. */
enum { COMMON_PROOF_PERCENT = 25 };

/* A judgement: few instances of shallow types take longer. */
enum { ORDINARY_INSTANCE = 10 * NANOS_PER_MS };

typedef struct {
	Nanos time;
	VEC(Ranked) needers;
} CommonProof;

static void
propose_proof(Finder *finder, Id unit, Str trait, CommonProof *proof)
{
	Str name = build_name(&finder->recording->build, unit);
	Trim trim = {unit, .frontend = proof->time};
	Remedy remedy = {"item", unit, .trims = {&trim, 1, 1}};
	buf_printf(&remedy.advice, "Shorten the proof of %.*s in %.*s: " PROOF_REMEDY, STR_ARG(trait),
	           STR_ARG(name));
	buf_printf(&remedy.evidence,
	           "It takes %s. Several items need it, so it goes only if all of them change.",
	           duration_text(proof->time));
	add_dearest(&remedy.evidence, " Their shares: ", proof->needers.items, proof->needers.count);
	buf_printf(&remedy.command, "tsv-pick -d frontend_ms -w");
	add_argument(&remedy.command, "unit=", name);
	add_argument(&remedy.command, "-w subject=", trait);
	add_table_path(&remedy.command, finder, "tasks.tsv");
	put_remedy(finder, &remedy);
}

static void
find_proofs_in(Finder *finder, Id unit, CommonProof *proofs)
{
	const Codebase *codebase = codebase_of(finder->recording);
	const TaskTimes *tasks = tasks_of(finder->recording);
	Ids rows = graph_targets(&tasks->of_unit, unit);
	for (size_t i = 0; i < rows.count; i++) {
		const TaskTime *task = &tasks->rows.items[rows.items[i]];
		if (!is_common_proof(codebase, task))
			continue;
		proofs[task->subject].time += task->time;
		if (task->is_shared && task->symbol != NO_ID)
			VEC_PUSH(proofs[task->subject].needers,
			         (Ranked){task->time, str_from(title_of(&codebase->symbols[task->symbol])), 0});
	}
	Nanos least = unit_frontend(&codebase->build.units.items[unit]) / 100 * COMMON_PROOF_PERCENT;
	for (size_t i = 0; i < rows.count; i++) {
		Id subject = tasks->rows.items[rows.items[i]].subject;
		if (proofs[subject].time >= least && could_matter(finder, proofs[subject].time))
			propose_proof(finder, unit, intern_key(&tasks->subjects, subject), &proofs[subject]);
		proofs[subject].time = 0;
		proofs[subject].needers.count = 0;
	}
}

void
find_common_proofs(Finder *finder)
{
	size_t count = intern_count(&tasks_of(finder->recording)->subjects);
	CommonProof *proofs = xcalloc(count, sizeof *proofs);
	for (Id unit = 0; unit < finder->recording->build.units.count; unit++)
		find_proofs_in(finder, unit, proofs);
	for (size_t i = 0; i < count; i++)
		free(proofs[i].needers.items);
	free(proofs);
}

/* Of the constants that USER refers to, the one that is likeliest to be large; else NO_ID. */
static Id
largest_constant(Recording *recording, Id user)
{
	const Codebase *codebase = codebase_of(recording);
	Ids needs = graph_targets(&codebase->needs, user);
	Id largest = NO_ID;
	for (const Id *id = needs.items; id < needs.items + needs.count; id++)
		if (str_starts(codebase->symbols[*id].name, STR("const ")) &&
		    (largest == NO_ID ||
		     work_total(codebase->symbols[*id].work) > work_total(codebase->symbols[largest].work)))
			largest = *id;
	return largest;
}

typedef struct {
	Id constant;
	size_t count;
	int64_t bytes;
	Nanos backend, cheapest;
	TrimList trims;
} ConstantCopies;

/*
 * One copy stays, and a program still links it. Libraries no longer archive theirs, and a static's
 * bytes are not in the rmeta, which other crates wait for.
 */
static void
propose_static(Finder *finder, ConstantCopies *copies)
{
	Recording *recording = finder->recording;
	Id home = codebase_of(recording)->symbols[copies->constant].unit;
	for (Trim *trim = copies->trims.items; trim < copies->trims.items + copies->trims.count;
	     trim++) {
		const Unit *unit = &recording->build.units.items[trim->unit];
		if (unit->kind == UNIT_LIB && unit->codegen.count)
			trim->tail = trim_share_of_tail(&recording->build, *trim);
	}
	Trim *own = trim_of(&copies->trims, home);
	Work wide = codebase_of(recording)->crates[home].code.wide;
	own->frontend += own->backend ? 0 : wide.metadata;
	own->backend -= copies->cheapest;
	Remedy remedy = {"item", home, .trims = copies->trims};
	buf_printf(&remedy.advice, "Make ");
	add_title_and_place(&remedy.advice, recording, copies->constant);
	buf_printf(&remedy.advice, " a static, or return it from a function that is not inlined");
	buf_printf(&remedy.evidence,
	           "A const is copied into its users. Its %.1f MB are in %zu functions, which take %s "
	           "to generate.",
	           (double)copies->bytes / MILLION, copies->count, duration_text(copies->backend));
	buf_printf(&remedy.command, "tsv-pick -d data_bytes -n %zu -c unit,item,data_bytes,backend_ms",
	           copies->count);
	add_table_path(&remedy.command, finder, "mono.tsv");
	put_remedy(finder, &remedy);
}

void
find_copied_constants(Finder *finder)
{
	const Catalog *catalog = catalog_of(finder->recording);
	const Symbol *symbols = codebase_of(finder->recording)->symbols;
	ConstantCopies *all = xcalloc(catalog->bulky.count, sizeof *all);
	Interner constants = {0};
	for (size_t i = 0; i < catalog->bulky.count; i++) {
		BulkyCode code = catalog->bulky.items[i];
		Id constant = largest_constant(finder->recording, code.symbol);
		if (constant == NO_ID)
			continue;
		ConstantCopies *copies = &all[intern(&constants, KEY_OF(constant))];
		*copies =
		    (ConstantCopies){constant,
		                     copies->count + 1,
		                     MAX(copies->bytes, code.bytes),
		                     copies->backend + code.backend,
		                     copies->count ? MIN(copies->cheapest, code.backend) : code.backend,
		                     copies->trims};
		Trim *trim = trim_of(&copies->trims, symbols[code.symbol].unit);
		trim->backend += code.backend;
		trim->frontend +=
		    symbols[code.symbol].kind == SYMBOL_FUNCTION ? symbols[code.symbol].work.frontend : 0;
	}
	for (size_t i = 0; i < intern_count(&constants); i++)
		if (all[i].count > 1 && could_matter(finder, all[i].backend))
			propose_static(finder, &all[i]);
	intern_free(&constants);
	free(all);
}

/* The one that the check ran into, or else the unit's dearest. */
static void
add_deep_item(Buf *out, Recording *recording, Id unit)
{
	const Codebase *codebase = codebase_of(recording);
	Range own = codebase->crates[unit].symbols;
	Id dearest = own.first;
	for (Id id = own.first; id < range_end(own); id++)
		dearest =
		    work_total(codebase->symbols[id].work) > work_total(codebase->symbols[dearest].work)
		        ? id
		        : dearest;
	Str item = unit_text(recording, unit, "deep_item");
	if (item.len || !own.count)
		buf_printf(out, "%.*s in %s", STR_ARG(item), build_name(&recording->build, unit).ptr);
	else
		add_title_and_place(out, recording, dearest);
}

/* A codegen unit's time is shared out by size, so what deep types cost is in their neighbours too.
 */
void
find_deep_types(Finder *finder)
{
	Catalog *catalog = catalog_of(finder->recording);
	TrimList trims = {0};
	for (size_t i = 0; i < catalog->instances.count; i++) {
		const Instance *instance = &catalog->instances.items[i];
		Nanos ordinary = is_deep_instance(instance) ? 0 : ORDINARY_INSTANCE;
		if (instance->backend > ordinary && catalog->has_deep_types[instance->unit])
			trim_of(&trims, instance->unit)->backend += instance->backend - ordinary;
	}
	add_side_effects(catalog, trims);
	for (Trim *trim = trims.items; trim < trims.items + trims.count; trim++) {
		Remedy remedy = {"item", trim->unit, .trims = {trim, 1, 1}};
		buf_printf(&remedy.advice, "Shorten the deep types around ");
		add_deep_item(&remedy.advice, finder->recording, trim->unit);
		buf_printf(&remedy.advice, ": " TYPE_REMEDY);
		buf_printf(&remedy.evidence, "They nest so deep that their instances take %s to generate.",
		           duration_text(trim->backend));
		buf_printf(&remedy.command, "tsv-sum -k unit,def -n 20 backend_ms");
		add_table_path(&remedy.command, finder, "mono.tsv");
		put_remedy(finder, &remedy);
	}
	free(trims.items);
}
