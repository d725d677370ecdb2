/*
 * Items and modules that are slow for their size. The work of building and checking MIR grows with
 * the code, so it is the yardstick for reasoning: inferring types, proving traits and evaluating
 * constants. A function that is dear in every phase is measured against a fixed time instead.
 */
#include <stdlib.h>

#include "base/rank.h"
#include "base/text/human.h"
#include "present/advice/advice.h"
#include "present/report/dearest.h"
#include "read/profile/labels.h"
#include "read/rust/defpath.h"

enum {
	SLOW_REASONING = 3, /* times the rest of the frontend; as much as the rest is ordinary */
	LARGE_FUNCTION = 50 * NANOS_PER_MS,
	OPTIMISED_FACTOR = 10, /* of that, in the backend */
	LISTED = 3,
};

/* A symbol, or a module with all that is in it. */
typedef struct {
	Id unit, parent;
	Str path, name, file;
	bool is_symbol;
	int64_t functions;
	Nanos frontend, reasoning, backend;
	Nanos best_below, all_below; /* the excess of the largest, and of all, chosen beneath it */
	bool is_chosen;
} Node;

/* A parent comes before its children. */
typedef struct {
	Advisor *advisor;
	Interner keys;
	VEC(Node) nodes;
} Tree;

static Node *
node_at(Tree *tree, Id unit, Str path)
{
	Id id = intern_find_in(&tree->keys, unit, path);
	if (id != NO_ID)
		return &tree->nodes.items[id];
	for (Str prefix = {path.ptr, 0}; prefix.len < path.len;) {
		Id parent = id;
		prefix = defpath_extend(path, prefix);
		id = intern_in(&tree->keys, unit, prefix);
		if (id == tree->nodes.count)
			VEC_PUSH(tree->nodes, (Node){unit, parent, .path = intern_key(&tree->keys, id)});
	}
	return &tree->nodes.items[id];
}

static void
read_symbols(Tree *tree, TableReader *table)
{
	Column unit = header_need(&table->header, STR("unit"));
	Column symbol = header_need(&table->header, STR("symbol"));
	Column name = header_find(&table->header, STR("name"));
	Column file = header_find(&table->header, STR("file"));
	Column frontend = header_need(&table->header, STR("frontend_ms"));
	Nanos total = 0;
	for (const Row *row; (row = table_next(table));) {
		Node *node = node_at(tree, unit_of_row(&tree->advisor->workspace->build, row, unit),
		                     row_name(row, symbol));
		node->name = str_copy(&tree->keys.arena, row_text(row, name));
		node->file = str_copy(&tree->keys.arena, row_text(row, file));
		node->is_symbol = node->parent != NO_ID;
		node->functions = node->is_symbol;
		node->frontend += node->is_symbol ? row_summand(row, frontend, &total) : 0;
	}
}

static void
count_members(Tree *tree)
{
	TableReader *names = workspace_table(tree->advisor->workspace, "names.tsv", "path");
	if (!names)
		return;
	Column unit = header_need(&names->header, STR("unit"));
	Column path = header_need(&names->header, STR("path"));
	Column members = header_find(&names->header, STR("members"));
	for (const Row *row; (row = table_next(names));) {
		Str rest = row_text(row, members);
		Node *node = node_at(tree, unit_of_row(&tree->advisor->workspace->build, row, unit),
		                     row_name(row, path));
		for (str_cut(&rest, ' '); rest.len; str_cut(&rest, ' '))
			node->functions++;
	}
}

static bool
is_reasoning(Str task)
{
	return str_equal(task, str_from(TASK_TEXTS[TASK_TYPES])) ||
	       str_equal(task, str_from(TASK_TEXTS[TASK_TRAITS])) ||
	       str_equal(task, str_from(TASK_TEXTS[TASK_CONSTANTS]));
}

static bool
is_instantiation(Str task)
{
	return str_equal(task, str_from(TASK_TEXTS[TASK_INSTANCES]));
}

/* Of crate-wide time only reasoning counts. What instances cost is for the generics' finder. */
static void
add_times(Tree *tree, const Catalog *catalog)
{
	for (size_t i = 0; i < tree->advisor->tasks.count; i++) {
		const TaskTime *task = &tree->advisor->tasks.items[i];
		if (!is_reasoning(task->task) && !is_instantiation(task->task))
			continue;
		Node *node = node_at(tree, task->unit, task->symbol);
		if (is_reasoning(task->task))
			node->reasoning += task->time;
		else
			node->frontend -= task->time;
		node->frontend = MAX(node->frontend, node->reasoning);
	}
	for (size_t i = 0; i < catalog->instances.count; i++) {
		const Instance *instance = &catalog->instances.items[i];
		const Definition *definition = &catalog->definitions.items[instance->definition];
		if (instance->symbol != NO_ID && !definition->is_generic)
			node_at(tree, instance->unit, intern_key(&catalog->symbols, instance->symbol))
			    ->backend += instance->backend;
	}
}

static Trim
excess_of(const Tree *tree, const Node *node)
{
	Nanos rest = node->frontend - node->reasoning;
	Nanos large = MAX(node->functions, 1) * LARGE_FUNCTION;
	bool is_optimised = tree->advisor->workspace->facts[node->unit].is_optimised;
	Nanos ordinary = node->reasoning > SLOW_REASONING * rest ? 2 * rest : node->frontend;
	return (Trim){node->unit, .frontend = node->frontend - MIN(ordinary, large),
	              .backend = MAX(node->backend - large * (is_optimised ? OPTIMISED_FACTOR : 1), 0)};
}

/*
 * From the leaves up. A module takes over unless one of its parts holds three quarters of its
 * excess; the crate, only if all its chosen parts together do not.
 */
static void
choose(Tree *tree)
{
	for (size_t i = tree->nodes.count; i-- > 0;) {
		Node *node = &tree->nodes.items[i];
		Trim trim = excess_of(tree, node);
		Nanos excess = trim.frontend + trim.backend;
		Nanos rival = node->parent == NO_ID ? node->all_below : node->best_below;
		node->is_chosen = could_matter(tree->advisor, excess) && rival < excess / 4 * 3;
		if (node->parent == NO_ID)
			continue;
		Node *parent = &tree->nodes.items[node->parent];
		parent->functions += node->functions;
		parent->frontend += node->frontend;
		parent->reasoning += node->reasoning;
		parent->backend += node->backend;
		parent->best_below = MAX(parent->best_below, node->is_chosen ? excess : node->best_below);
		parent->all_below += node->is_chosen ? excess : node->all_below;
	}
}

static bool
is_within(const Node *node, Id unit, Str path)
{
	return unit == node->unit && str_eat(&path, node->path) && (!path.len || path.ptr[0] == ':');
}

/* Appends, after LEAD, the few that cost the most. */
static void
add_dearest(Buf *out, const char *lead, Ranked *items, size_t count)
{
	rank(items, count);
	size_t shown = 0;
	for (; shown < MIN(count, LISTED) && items[shown].value > items[0].value / 20; shown++)
		buf_printf(out, "%s%.*s (%s)", shown ? ", " : lead, STR_ARG(items[shown].name),
		           duration_text(items[shown].value));
	buf_add(out, shown ? STR(".") : STR(""));
}

/* The compiler's tasks in NODE, or else the traits that it proves there. */
static void
add_tasks(Buf *out, const Tree *tree, const Node *node, bool by_trait)
{
	Interner names = {0};
	VEC(Ranked) sums = {0};
	for (size_t i = 0; i < tree->advisor->tasks.count; i++) {
		const TaskTime *task = &tree->advisor->tasks.items[i];
		Str name = by_trait ? task->subject : task->task;
		if (!name.len || is_instantiation(task->task) ||
		    !is_within(node, task->unit, task->symbol) ||
		    ((by_trait || !defpath_parent(task->symbol).len) && !is_reasoning(task->task)))
			continue;
		Id id = intern(&names, name);
		if (id >= sums.count)
			VEC_PUSH(sums, (Ranked){.name = name});
		sums.items[id].value += task->time;
	}
	if (!by_trait)
		VEC_PUSH(sums, (Ranked){.value = node->backend, .name = STR("code generation")});
	add_dearest(out, by_trait ? " Traits being proved: " : " The time goes to ", sums.items,
	            sums.count);
	free(sums.items);
	intern_free(&names);
}

static void
add_symbols(Buf *out, const Tree *tree, const Node *module)
{
	VEC(Ranked) symbols = {0};
	for (const Node *node = module; node < tree->nodes.items + tree->nodes.count; node++) {
		if (!node->is_symbol || !is_within(module, node->unit, node->path))
			continue;
		Buf title = {0};
		add_symbol_title(&title, node->path, node->name);
		VEC_PUSH(symbols,
		         (Ranked){.value = node->frontend + node->backend, .name = buf_str(&title)});
	}
	add_dearest(out, " Its dearest items: ", symbols.items, symbols.count);
	free(symbols.items);
}

static void
propose_node(const Tree *tree, const Node *node)
{
	const Workspace *workspace = tree->advisor->workspace;
	Trim trim = excess_of(tree, node);
	Advice *advice = propose(tree->advisor, REMEDY_ITEM, node->unit);
	VEC_PUSH(advice->fix.trims, trim);
	const char *what = node->parent == NO_ID ? "the items of "
	                   : node->is_symbol     ? ""
	                                         : "the module ";
	buf_printf(&advice->text, "Simplify %s%s",
	           node->reasoning > (node->frontend + node->backend) / 2 ? "the types in " : "", what);
	add_symbol_title(&advice->text, node->path, node->is_symbol ? node->name : STR(""));
	if (node->is_symbol && node->file.len)
		buf_printf(&advice->text, " (%.*s)", STR_ARG(node->file));
	if (!workspace->facts[node->unit].is_member)
		buf_printf(&advice->text, ", or update or replace %.*s",
		           STR_ARG(workspace->facts[node->unit].package));

	Nanos time = node->frontend + node->backend;
	buf_printf(&advice->evidence, "In %s it takes %s, where %s is ordinary for so much code.",
	           build_name(&workspace->build, node->unit).ptr, duration_text(time),
	           duration_text(time - trim.frontend - trim.backend));
	add_tasks(&advice->evidence, tree, node, false);
	add_tasks(&advice->evidence, tree, node, true);
	if (!node->is_symbol)
		add_symbols(&advice->evidence, tree, node);
	buf_printf(&advice->command, "tsv-pick -d frontend_ms -n 20 -w");
	add_shell_word(&advice->command, "unit=", build_name(&workspace->build, node->unit));
	add_table_path(&advice->command, tree->advisor, "tasks.tsv");
}

void
find_slow_items(Advisor *advisor, const Catalog *catalog)
{
	TableReader *symbols = workspace_table(advisor->workspace, "symbols.tsv", COST_COLUMNS);
	if (!symbols)
		return;
	Tree tree = {.advisor = advisor};
	read_symbols(&tree, symbols);
	count_members(&tree);
	add_times(&tree, catalog);
	choose(&tree);
	for (Node *node = tree.nodes.items; node < tree.nodes.items + tree.nodes.count; node++) {
		if (node->parent != NO_ID && tree.nodes.items[node->parent].is_chosen)
			node->is_chosen = true; /* covered, with all beneath it */
		else if (node->is_chosen)
			propose_node(&tree, node);
	}
}
