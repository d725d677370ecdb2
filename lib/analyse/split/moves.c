#include "analyse/split/moves.h"

#include <stdlib.h>

#include "read/rust/defpath.h"

void
add_moves(Moves *moves, const Plan *plan, const Atoms *atoms)
{
	const Crate *crate = atoms_crate(atoms);
	const Id *part_of = plan->part_of + crate->symbols.first;
	Id *parts = module_parts(plan, atoms->unit);
	Id *module_moves = xcalloc(crate->modules.count, sizeof *module_moves);
	module_moves[0] = NO_ID;
	for (Id module = 1; module < crate->modules.count; module++) {
		Id parent = parent_in_crate(atoms, module);
		module_moves[module] =
		    parts[module] == parts[parent] ? module_moves[parent] : (Id)moves->count;
		if (parts[module] != parts[parent])
			VEC_PUSH(*moves, (Move){parts[module], crate->modules.first + module, NO_ID, 0});
	}
	Id *item_moves = xcalloc(crate->symbols.count, sizeof *item_moves);
	for (int followers = 0; followers < 2; followers++) {
		for (Id id = 0; id < crate->symbols.count; id++) {
			Id leader = leader_of(atoms, id), module = module_in_crate(atoms, id);
			bool follows = follows_neighbour(atoms, id) && part_of[leader] == part_of[id];
			if (follows != followers)
				continue;
			item_moves[id] = follows ? item_moves[leader] : module_moves[module];
			if (!follows && part_of[id] != parts[module]) {
				item_moves[id] = (Id)moves->count;
				VEC_PUSH(*moves, (Move){part_of[id], NO_ID, crate->symbols.first + id, 0});
			}
			if (item_moves[id] < moves->count)
				moves->items[item_moves[id]].time += symbol_time(&atoms->symbols[id]);
		}
	}
	free(item_moves);
	free(module_moves);
	free(parts);
}

Str
move_path(const Codebase *codebase, const Move *move)
{
	return move->symbol == NO_ID ? codebase->modules.items[move->module].path
	                             : codebase->symbols[move->symbol].path;
}

static bool
is_taken(const Plan *plan, Str name)
{
	for (size_t i = 0; i < plan->parts.count; i++)
		if (str_equal(plan->parts.items[i].name, name))
			return true;
	return false;
}

/* An item lends its own name, in lower case; one without a name, its module's. */
static Str
name_after(const Plan *plan, Str path)
{
	while (defpath_parent(path).len && (defpath_is_impl(path) || defpath_is_unnamed_const(path)))
		path = defpath_parent(path);
	Buf name = {0};
	buf_printf(&name, "%.*s_", STR_ARG(defpath_crate(path)));
	Str last = defpath_parent(path).len ? defpath_last(path) : STR("part");
	for (size_t i = 0; i < last.len && is_word(last.ptr[i]); i++)
		buf_add_char(&name,
		             (char)(last.ptr[i] | (last.ptr[i] >= 'A' && last.ptr[i] <= 'Z' ? 0x20 : 0)));
	size_t stem = name.len;
	for (int copy = 2; is_taken(plan, buf_str(&name)); copy++) {
		name.len = stem;
		buf_printf(&name, "%d", copy);
	}
	return buf_str(&name);
}

void
name_parts(Plan *plan, Moves moves)
{
	for (Id part = 0; part < plan->parts.count; part++) {
		if (plan->parts.items[part].name.len || part < plan->codebase->build.units.count)
			continue;
		const Move *dearest = NULL;
		for (size_t i = 0; i < moves.count; i++)
			if (moves.items[i].part == part && (!dearest || moves.items[i].time > dearest->time))
				dearest = &moves.items[i];
		if (dearest)
			plan->parts.items[part].name = name_after(plan, move_path(plan->codebase, dearest));
	}
}
