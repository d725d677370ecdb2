/*
 * Items and modules that are slow for their size. The work of building and checking MIR grows with
 * the code, so it is the yardstick for reasoning: inferring types, proving traits and evaluating
 * constants. A function that is dear in every phase is measured against a fixed time instead.
 */
#include <stdlib.h>

#include "analyse/generics/catalog.h"
#include "analyse/remedy/diagnosis.h"
#include "analyse/remedy/inline.h"
#include "base/text/human.h"
#include "load/details.h"

/* Judgements, set so that the planted faults of the tests pass them and the demo does not. */
enum {
	SLOW_REASONING = 3,                 /* times that rest */
	LARGE_FUNCTION = 50 * NANOS_PER_MS, /* in the frontend, and again in the backend */
	OPTIMISED_FACTOR = 10,              /* of that, in the backend */
	HOLDS_MOST_PERCENT = 75,            /* of a module's excess: then the part is named, not it */
};

/* A symbol, or a module with all that is in it. */
typedef struct {
	Id parent;
	Str path;
	const Symbol *symbol; /* null for a module */
	int64_t functions;
	Nanos frontend, reasoning, backend;
	Nanos best_below, all_below; /* the excess of the largest, and of all, chosen beneath it */
	bool is_chosen;
} CodeNode;

/* One unit's modules, then its symbols. So a parent comes before its children. */
typedef struct {
	Finder *finder;
	const Codebase *codebase;
	Id unit;
	VEC(CodeNode) nodes;
} CodeTree;

/* The row of a module or a crate is no item, so what it did counts for that module. */
static Id
node_of(const CodeTree *tree, Id symbol)
{
	const Crate *crate = &tree->codebase->crates[tree->unit];
	if (symbol == NO_ID)
		return 0;
	return is_item(&tree->codebase->symbols[symbol])
	           ? crate->modules.count + symbol - crate->symbols.first
	           : tree->codebase->symbols[symbol].module - crate->modules.first;
}

static void
add_nodes(CodeTree *tree)
{
	const Crate *crate = &tree->codebase->crates[tree->unit];
	const SymbolDetails *details = details_of(tree->finder->recording);
	VEC_PUSH(tree->nodes, (CodeNode){NO_ID, .path = crate->name});
	for (Id id = crate->modules.first + 1; id < range_end(crate->modules); id++) {
		SourceModule module = tree->codebase->modules.items[id];
		VEC_PUSH(tree->nodes,
		         (CodeNode){module.parent - crate->modules.first, .path = module.path});
	}
	for (Id id = crate->symbols.first; id < range_end(crate->symbols); id++) {
		const Symbol *symbol = &tree->codebase->symbols[id];
		CodeNode node = {symbol->module - crate->modules.first,
		                 symbol->path,
		                 symbol,
		                 .functions = is_item(symbol) ? MAX(details[id].members, 1) : 0,
		                 .backend = catalog_of(tree->finder->recording)->plain[id] -
		                            forced_into(tree->finder->recording, id).backend,
		                 .frontend = is_item(symbol) ? symbol->work.frontend : 0};
		VEC_PUSH(tree->nodes, node);
	}
}

/* Instances, macros and what several items share have finders of their own. */
static bool
is_own_work(const CodeTree *tree, const TaskTime *task)
{
	return task->task != TASK_INSTANCES && task->task != TASK_MACROS && !task->is_shared &&
	       !is_common_proof(tree->codebase, task);
}

/* Of crate-wide time only reasoning counts. */
static void
add_times(CodeTree *tree)
{
	const TaskTimes *tasks = tasks_of(tree->finder->recording);
	Ids rows = graph_targets(&tasks->of_unit, tree->unit);
	for (size_t i = 0; i < rows.count; i++) {
		const TaskTime *task = &tasks->rows.items[rows.items[i]];
		CodeNode *node = &tree->nodes.items[node_of(tree, task->symbol)];
		bool is_own = is_own_work(tree, task);
		node->reasoning += is_own && is_reasoning(task->task) ? task->time : 0;
		node->frontend -= is_own ? 0 : task->time;
		node->frontend = MAX(node->frontend, node->reasoning);
	}
}

static Trim
excess_of(const CodeTree *tree, const CodeNode *node)
{
	Nanos rest = node->frontend - node->reasoning;
	Nanos large = MAX(node->functions, 1) * LARGE_FUNCTION;
	Str level = unit_text(tree->finder->recording, tree->unit, "opt_level");
	bool is_optimised = level.len && level.ptr[0] != '0';
	Nanos ordinary = node->reasoning > SLOW_REASONING * rest ? 2 * rest : node->frontend;
	return (Trim){tree->unit, .frontend = node->frontend - MIN(ordinary, large),
	              .backend = MAX(node->backend - large * (is_optimised ? OPTIMISED_FACTOR : 1), 0)};
}

/*
 * From the leaves up. A module takes over unless one of its parts holds most of its excess; the
 * crate, only if all its chosen parts together do not.
 */
static void
choose(CodeTree *tree)
{
	for (size_t i = tree->nodes.count; i-- > 0;) {
		CodeNode *node = &tree->nodes.items[i];
		Trim trim = excess_of(tree, node);
		Nanos excess = trim.frontend + trim.backend;
		Nanos rival = node->parent == NO_ID ? node->all_below : node->best_below;
		node->is_chosen =
		    could_matter(tree->finder, excess) && rival < excess / 100 * HOLDS_MOST_PERCENT;
		if (node->parent == NO_ID)
			continue;
		CodeNode *parent = &tree->nodes.items[node->parent];
		parent->functions += node->functions;
		parent->frontend += node->frontend;
		parent->reasoning += node->reasoning;
		parent->backend += node->backend;
		parent->best_below = MAX(parent->best_below, node->is_chosen ? excess : node->best_below);
		parent->all_below += node->is_chosen ? excess : node->all_below;
	}
}

static bool
is_within(const CodeTree *tree, Id inner, const CodeNode *outer)
{
	while (inner != NO_ID && &tree->nodes.items[inner] != outer)
		inner = tree->nodes.items[inner].parent;
	return inner != NO_ID;
}

/* The compiler's tasks in NODE, and the traits that it proves there. */
static SlowCode
describe_node(const CodeTree *tree, const CodeNode *node)
{
	const TaskTimes *tasks = tasks_of(tree->finder->recording);
	SlowCode code = {tree->unit,
	                 node->symbol ? (Id)(node->symbol - tree->codebase->symbols) : NO_ID,
	                 .time = node->frontend + node->backend,
	                 .tasks = {[TASK_COUNT] = {node->backend, STR("code generation"), 0}},
	                 .traits = xcalloc(intern_count(&tasks->subjects), sizeof(Ranked)),
	                 .trait_count = intern_count(&tasks->subjects)};
	if (!node->symbol)
		code.title = str_from(format_text(
		    "the %s %.*s", node->parent == NO_ID ? "items of" : "module", STR_ARG(node->path)));
	Ids rows = graph_targets(&tasks->of_unit, tree->unit);
	for (size_t i = 0; i < rows.count; i++) {
		const TaskTime *task = &tasks->rows.items[rows.items[i]];
		Id owner = node_of(tree, task->symbol);
		if (task->task == TASK_COUNT || !is_own_work(tree, task) || !is_within(tree, owner, node) ||
		    (!tree->nodes.items[owner].symbol && !is_reasoning(task->task)))
			continue;
		code.tasks[task->task].name = str_from(TASK_TEXTS[task->task]);
		code.tasks[task->task].value += task->time;
		code.traits[task->subject].name = intern_key(&tasks->subjects, task->subject);
		code.traits[task->subject].value +=
		    task->subject && is_reasoning(task->task) ? task->time : 0;
	}
	return code;
}

static void
add_symbols(Buf *out, const CodeTree *tree, const CodeNode *module)
{
	VEC(Ranked) symbols = {0};
	for (Id id = 0; id < tree->nodes.count; id++) {
		const CodeNode *node = &tree->nodes.items[id];
		if (node->symbol && is_within(tree, id, module))
			VEC_PUSH(symbols, (Ranked){node->frontend + node->backend,
			                           str_from(title_of(node->symbol)), id});
	}
	add_dearest(out, " Its dearest items: ", symbols.items, symbols.count);
	free(symbols.items);
}

static void
propose_node(const CodeTree *tree, const CodeNode *node)
{
	Str unit = build_name(&tree->codebase->build, tree->unit);
	Trim trim = excess_of(tree, node);
	Remedy remedy = {"item", tree->unit, .trims = {&trim, 1, 1}};
	Nanos time = node->frontend + node->backend;
	buf_printf(&remedy.evidence, "In %s it takes %s, where %s is ordinary for so much code.",
	           unit.ptr, duration_text(time), duration_text(time - trim.frontend - trim.backend));
	SlowCode code = describe_node(tree, node);
	diagnose(&remedy, tree->finder->recording, &code);
	free(code.traits);
	if (!node->symbol)
		add_symbols(&remedy.evidence, tree, node);
	bool is_frontend = node->frontend > node->backend;
	buf_printf(&remedy.command, "tsv-pick -d %s -n 20 -w",
	           is_frontend ? "frontend_ms" : "backend_ms");
	add_argument(&remedy.command, "unit=", unit);
	if (node->symbol)
		add_argument(&remedy.command, "-w symbol=", node->path);
	add_table_path(&remedy.command, tree->finder, is_frontend ? "tasks.tsv" : "symbols.tsv");
	put_remedy(tree->finder, &remedy);
}

static void
examine(CodeTree *tree)
{
	add_nodes(tree);
	add_times(tree);
	choose(tree);
	for (CodeNode *node = tree->nodes.items; node < tree->nodes.items + tree->nodes.count; node++) {
		if (node->parent != NO_ID && tree->nodes.items[node->parent].is_chosen)
			node->is_chosen = true; /* covered, with all beneath it */
		else if (node->is_chosen)
			propose_node(tree, node);
	}
	free(tree->nodes.items);
}

void
find_slow_items(Finder *finder)
{
	if (!has_dear_unit(finder))
		return;
	find_common_proofs(finder);
	find_copied_constants(finder);
	find_deep_types(finder);
	const Codebase *codebase = codebase_of(finder->recording);
	for (Id unit = 0; unit < codebase->build.units.count; unit++) {
		const Code *code = &codebase->crates[unit].code;
		if (code->listed && !catalog_of(finder->recording)->has_deep_types[unit] &&
		    could_matter(finder, work_total(work_sum(code->owned, code->wide))))
			examine(&(CodeTree){finder, codebase, unit, {0}});
	}
}
