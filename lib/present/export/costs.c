#include "present/export/costs.h"

#include <stdlib.h>

#include "base/table/index.h"
#include "predict/schedule/build.h"
#include "read/profile/walk.h"
#include "read/rust/defpath.h"
#include "read/rust/syntax.h"
#include "read/symbol_rows.h"

Nanos
known_time(const Row *row, const char *name)
{
	Column column = header_find(row->header, str_from(name));
	Nanos time = MAX(row_time(row, column), 0);
	if (time > MAX_BUILD_TIME / 365)
		row_refuse(row, column, "is past the limit of a day");
	return time;
}

void
divide_unit(const Row *unit, Nanos times[STEPS])
{
	Nanos cost = known_time(unit, "cost_ms");
	Nanos frontend = MIN(known_time(unit, "frontend_ms"), cost);
	times[STEP_METADATA] = MIN(known_time(unit, "metadata_ms"), frontend);
	times[STEP_FRONTEND] = frontend - times[STEP_METADATA];
	times[STEP_LINK] = MIN(known_time(unit, "link_ms"), cost - frontend);
	Nanos rest = cost - frontend - times[STEP_LINK];
	bool has_backend = frontend && time_in(unit, "backend_ms") != 0;
	times[STEP_BACKEND] = has_backend ? rest : 0;
	times[STEP_OTHER] = has_backend ? 0 : rest;
}

Str
symbol_module(const Row *symbol)
{
	Str path = row_name(symbol, column_of(symbol, "symbol"));
	bool is_module = symbol_kind(text_in(symbol, "symbol_kind"), path) == SYMBOL_MODULE;
	Str module = is_module ? path : defpath_module(path);
	str_eat(&module, defpath_crate(module));
	str_eat(&module, PATH_SEPARATOR);
	return module;
}

Str
symbol_label(const Row *symbol)
{
	Str path = row_name(symbol, header_need(symbol->header, STR("symbol")));
	Str name = text_in(symbol, "name");
	if (!defpath_parent(path).len)
		return CRATE_WIDE_TITLE;
	return name.len ? name : defpath_last(path);
}

typedef struct {
	Id node;
	Nanos left[STEPS]; /* what no symbol has taken */
} UnitShare;

static void
add_time(CostTree *tree, Id parent, ShownPhase step, Nanos time)
{
	/* In brackets, since a module may be called link or backend too. */
	static const char *const frames[STEPS] = {"[frontend]", "[metadata]", "[backend]", "[link]",
	                                          "[other]"};
	if (time <= 0)
		return;
	Id node = tree_child(tree, parent, str_from(frames[step]));
	tree->nodes.items[node].self += time;
}

static void
add_symbol(CostTree *tree, UnitShare *unit, const Row *symbol)
{
	static const char *const columns[] = {"frontend_ms", "metadata_ms", "backend_ms"};
	Id node = unit->node;
	Str modules = symbol_module(symbol);
	for (; modules.len; str_eat(&modules, STR(":")))
		node = tree_child(tree, node, str_cut(&modules, ':'));
	node = tree_child(tree, node, symbol_label(symbol));
	for (ShownPhase step = STEP_FRONTEND; step <= STEP_BACKEND; step++) {
		Nanos time = known_time(symbol, columns[step]);
		add_time(tree, node, step, time);
		unit->left[step == STEP_METADATA ? STEP_FRONTEND : step] -= time;
	}
	/* The symbols divide frontend and metadata by a better measure than the unit does. */
	unit->left[STEP_FRONTEND] += unit->left[STEP_METADATA];
	unit->left[STEP_METADATA] = 0;
}

void
tree_add_build(CostTree *tree, const Table *units, TableReader *symbols)
{
	Interner names = table_index(units, header_need(units->header, STR("unit")));
	UnitShare *shares = xcalloc(units->rows.count, sizeof *shares);
	for (Id id = 0; id < units->rows.count; id++) {
		Nanos *left = shares[id].left;
		shares[id].node = tree_child(tree, NO_ID, intern_key(&names, id));
		divide_unit(&units->rows.items[id], left);
		left[STEP_BACKEND] =
		    MAX(left[STEP_BACKEND], known_time(&units->rows.items[id], "backend_ms"));
	}
	for (const Row *row; symbols && (row = table_next(symbols));) {
		Id unit = row_reference(row, header_need(row->header, STR("unit")), &names, units);
		add_symbol(tree, &shares[unit], row);
	}
	for (Id id = 0; id < units->rows.count; id++)
		for (ShownPhase step = STEP_FRONTEND; step < STEPS; step++)
			add_time(tree, shares[id].node, step, shares[id].left[step]);
	free(shares);
	intern_free(&names);
}

/* Spares most events the hashing of their label's text. */
typedef struct {
	Id parent, label, child;
} CachedChild;

enum { CACHE_SIZE = 1 << 14 };

void
tree_add_profile(CostTree *tree, Profile *profile)
{
	Id root = tree_child(tree, NO_ID, STR("rustc"));
	CachedChild *cache = xcalloc(CACHE_SIZE, sizeof *cache);
	for (Walk walk = walk_start(profile); walk_next(&walk);) {
		Frame *frame = walk.frame;
		if (frame->event.payload != EVENT_INTERVAL)
			continue;
		Id parent = walk.parent ? walk.parent->mark : root;
		Id label = frame->event.label;
		CachedChild *known = &cache[(parent * 613 + label) % CACHE_SIZE];
		if (!known->child || known->parent != parent || known->label != label)
			*known = (CachedChild){parent, label,
			                       tree_child(tree, parent, profile_label(profile, label))};
		frame->mark = known->child;
		tree->nodes.items[frame->mark].self += frame->time;
		tree->nodes.items[parent].self -= walk.parent ? frame->time : 0;
	}
	free(cache);
}
