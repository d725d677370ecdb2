#include "analyse/split/proposal.h"

#include <stdlib.h>

#include "analyse/needs/layers.h"

enum { MAX_PARTS = 1000 };

/* The rows of the map that apply to one unit. Shares are numbered as their names are. */
typedef struct {
	const Atoms *atoms;
	Interner names;
	Id *of_module, *of_symbol; /* NO_ID where no row says */
} Proposal;

typedef struct {
	const Table *table;
	Column path, part, kind;
	bool *is_used;   /* by row */
	Interner owners; /* the parts' names, so that two units cannot claim one */
} Map;

static Id
share_named(Proposal *proposal, Map *map, const Row *row)
{
	const Codebase *codebase = proposal->atoms->codebase;
	Str name = row_name(row, map->part);
	Id share = intern_find(&proposal->names, name);
	if (share != NO_ID)
		return share;
	for (size_t i = 0; i < name.len; i++)
		if (!is_word(name.ptr[i]) && name.ptr[i] != '-')
			row_refuse(row, map->part, "is not a crate's name; use letters, digits, _ and -");
	for (Id unit = 0; unit < codebase->build.units.count; unit++)
		if (is_candidate(codebase, unit) && str_equal(codebase->crates[unit].name, name))
			row_refuse(row, map->part, "is another crate of the workspace; name a new one");
	size_t known = intern_count(&map->owners);
	if (intern(&map->owners, name) < known)
		row_refuse(row, map->part, "takes code from two crates; give each its own parts");
	if (known == MAX_PARTS)
		row_refuse(row, map->part, "is past the limit of 1000 parts");
	return intern(&proposal->names, name);
}

/* What ROW names in UNIT, or NO_ID: a module rather than an item, unless the row says which. */
static Id
find_target(const Codebase *codebase, Id unit, const Map *map, const Row *row, bool *is_module)
{
	Str path = row_name(row, map->path);
	Id module = find_module(codebase, unit, path);
	*is_module = module != NO_ID && !str_equal_nocase(row_text(row, map->kind), STR("item"));
	Id symbol = find_symbol(codebase, unit, path);
	if (*is_module)
		return module;
	return symbol == NO_ID ? NO_ID : symbol - codebase->crates[unit].symbols.first;
}

/* A library and its program may have one name, so a row serves the first unit that it fits. */
static bool
applies_to(const Codebase *codebase, Id unit, const Map *map, size_t row)
{
	Str path = row_name(&map->table->rows.items[row], map->path);
	bool is_module;
	return !map->is_used[row] && str_starts(path, codebase->crates[unit].name) &&
	       find_target(codebase, unit, map, &map->table->rows.items[row], &is_module) != NO_ID;
}

static void
read_rows(Proposal *proposal, Map *map)
{
	const Atoms *atoms = proposal->atoms;
	for (size_t i = 0; i < map->table->rows.count; i++) {
		const Row *row = &map->table->rows.items[i];
		if (!applies_to(atoms->codebase, atoms->unit, map, i))
			continue;
		bool is_module;
		Id target = find_target(atoms->codebase, atoms->unit, map, row, &is_module);
		Id *slot = is_module ? &proposal->of_module[target] : &proposal->of_symbol[target];
		Id share = share_named(proposal, map, row);
		if (*slot != NO_ID && *slot != share)
			row_refuse(row, map->path, "is given to two parts; keep one of its rows");
		*slot = share;
		map->is_used[i] = true;
	}
}

/* Gives a share to all that the rows leave open. */
static void
inherit(Proposal *proposal)
{
	const Atoms *atoms = proposal->atoms;
	Id *of_module = proposal->of_module, *of_symbol = proposal->of_symbol;
	for (Id module = 0; module < atoms_crate(atoms)->modules.count; module++)
		if (of_module[module] == NO_ID)
			of_module[module] = module ? of_module[parent_in_crate(atoms, module)] : 0;
	for (Id id = 0; id < atoms->symbol_count; id++)
		if (of_symbol[id] == NO_ID && follows_neighbour(atoms, id))
			of_symbol[id] = of_symbol[leader_of(atoms, id)];
	for (Id id = 0; id < atoms->symbol_count; id++)
		if (of_symbol[id] == NO_ID)
			of_symbol[id] = of_module[module_in_crate(atoms, id)];
}

static void
object(Planner *planner, const Atoms *atoms, Id from, Id to, Obstacle obstacle)
{
	Id first = atoms_crate(atoms)->symbols.first;
	VEC_PUSH(planner->blockers,
	         (Blocker){{first + from, first + to}, obstacle, UNKNOWN, UNKNOWN, UNKNOWN});
}

static void
check_ties(Planner *planner, const Atoms *atoms, const Id *share_of)
{
	for (Id id = 0; id < atoms->symbol_count; id++) {
		Ids anchors = graph_targets(&atoms->anchors, id);
		bool is_anchored = !anchors.count;
		for (size_t i = 0; i < anchors.count; i++)
			is_anchored |= share_of[anchors.items[i]] == share_of[id];
		if (!is_anchored)
			object(planner, atoms, id, atoms->home[id], OBSTACLE_ANCHOR);
		Id holder = atoms->symbols[id].holder - atoms_crate(atoms)->symbols.first;
		if (atoms->symbols[id].holder != NO_ID && share_of[holder] != share_of[id])
			object(planner, atoms, id, holder, OBSTACLE_HOLDER);
	}
}

/* Names the references that lead up the layers which have the fewest such. */
static void
check_cycles(Planner *planner, const Atoms *atoms, const Id *share_of, size_t count)
{
	Graph needs = unit_references(atoms);
	Graph users = graph_reverse(&needs);
	Graph among = graph_condense(&needs, share_of, count);
	Components cycles = graph_components(&among);
	Id *heights = layer_groups(&needs, &users, share_of, count);
	bool is_on_top = stays_on_top(atoms->codebase, atoms->unit);
	for (Id from = 0; from < atoms->symbol_count; from++) {
		Ids targets = graph_targets(&needs, from);
		for (size_t i = 0; i < targets.count; i++) {
			Id a = share_of[from], b = share_of[targets.items[i]];
			if (is_on_top && a && !b)
				object(planner, atoms, from, targets.items[i], OBSTACLE_PROGRAM);
			else if (cycles.of_node[a] == cycles.of_node[b] && heights[a] < heights[b] &&
			         (a || !is_on_top))
				object(planner, atoms, from, targets.items[i], OBSTACLE_CYCLE);
		}
	}
	free(heights);
	free(cycles.of_node);
	graph_free(&among);
	graph_free(&users);
	graph_free(&needs);
}

static void
propose_unit(Planner *planner, Plan *plan, Map *map, Id unit)
{
	Atoms atoms = atoms_find(plan->codebase, unit, (EdgeList){0});
	Proposal proposal = {.atoms = &atoms,
	                     .of_module = no_ids(atoms_crate(&atoms)->modules.count),
	                     .of_symbol = no_ids(atoms.symbol_count)};
	intern(&proposal.names, atoms_crate(&atoms)->name);
	read_rows(&proposal, map);
	inherit(&proposal);
	size_t count = intern_count(&proposal.names), known = planner->blockers.count;
	check_ties(planner, &atoms, proposal.of_symbol);
	check_cycles(planner, &atoms, proposal.of_symbol, count);

	Id first = (Id)plan->parts.count;
	if (count > 1)
		plan_divide(plan, unit, proposal.of_symbol, count);
	for (Id share = 1; share < count; share++)
		plan->parts.items[first + share - 1].name = intern_key(&proposal.names, share);
	add_moves(&planner->moves, plan, &atoms);
	SplitVerdict verdict = planner->blockers.count > known ? VERDICT_IMPOSSIBLE : VERDICT_PROPOSED;
	VEC_PUSH(planner->findings, (Finding){unit, verdict, "", planner->forecast.wall, UNKNOWN});
	free(proposal.of_module);
	free(proposal.of_symbol);
	atoms_free(&atoms);
}

bool
planner_take_proposal(Planner *planner, const Table *table)
{
	const Codebase *codebase = planner->plan.codebase;
	Map map = {.table = table,
	           .path = header_need(table->header, STR("module")),
	           .part = header_need(table->header, STR("part")),
	           .kind = header_find(table->header, STR("kind")),
	           .is_used = xcalloc(table->rows.count, sizeof(bool))};
	Plan plan = plan_copy(&planner->plan);
	Graph deps = build_graph(&codebase->build);
	Id *order = build_order(&codebase->build, &deps);
	for (Id i = 0; i < codebase->build.units.count; i++) {
		size_t row = is_candidate(codebase, order[i]) ? 0 : table->rows.count;
		while (row < table->rows.count && !applies_to(codebase, order[i], &map, row))
			row++;
		if (row < table->rows.count && !has_sound_graph(codebase, order[i]))
			row_refuse(
			    &table->rows.items[row], map.path,
			    "is in a crate whose profile gave no references; record it with another toolchain");
		if (row < table->rows.count)
			propose_unit(planner, &plan, &map, order[i]);
	}
	for (size_t row = 0; row < table->rows.count; row++)
		if (!map.is_used[row])
			row_refuse(&table->rows.items[row], map.path,
			           "is no module or item of a profiled crate; write it as in symbols.tsv, like "
			           "app::db");
	free(order);
	graph_free(&deps);
	free(map.is_used);
	if (planner->blockers.count) {
		planner->moves.count = 0;
		plan_free(&plan);
		return false;
	}
	planner_adopt(planner, plan, forecast(&planner->forecaster, &plan));
	for (size_t i = 0; i < planner->findings.count; i++)
		planner->findings.items[i].after = planner->forecast.wall;
	return true;
}
