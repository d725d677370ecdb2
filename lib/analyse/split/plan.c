#include "analyse/split/plan.h"

#include <stdlib.h>

#include "analyse/split/vote.h"

Plan
plan_new(const Codebase *codebase)
{
	size_t unit_count = codebase->build.units.count;
	Plan plan = {.codebase = codebase,
	             .part_of = xcalloc(codebase->symbol_count, sizeof(Id)),
	             .is_split = xcalloc(unit_count, sizeof(bool))};
	for (Id id = 0; id < codebase->symbol_count; id++)
		plan.part_of[id] = codebase->symbols[id].unit;
	for (Id unit = 0; unit < unit_count; unit++) {
		const Crate *crate = &codebase->crates[unit];
		VEC_PUSH(plan.parts, (Part){unit, crate->original, crate->name});
	}
	return plan;
}

Plan
plan_copy(const Plan *plan)
{
	const Codebase *codebase = plan->codebase;
	size_t count = plan->parts.count;
	return (Plan){codebase,
	              xduplicate(plan->part_of, codebase->symbol_count, sizeof(Id)),
	              {xduplicate(plan->parts.items, count, sizeof(Part)), count, count},
	              xduplicate(plan->is_split, codebase->build.units.count, sizeof(bool)),
	              plan->removed};
}

void
plan_free(Plan *plan)
{
	free(plan->part_of);
	free(plan->parts.items);
	free(plan->is_split);
	*plan = (Plan){0};
}

Id
entry_point(const Codebase *codebase, Id unit)
{
	char *path = format_text("%.*s::main", STR_ARG(codebase->crates[unit].name));
	Id id = find_symbol(codebase, unit, str_from(path));
	free(path);
	return codebase->build.units.items[unit].kind == UNIT_LIB ? NO_ID : id;
}

bool
stays_on_top(const Codebase *codebase, Id unit)
{
	return needs_upstream(codebase->build.units.items[unit].kind) ||
	       entry_point(codebase, unit) != NO_ID;
}

Id *
module_parts(const Plan *plan, Id unit)
{
	Id first = plan->codebase->crates[unit].symbols.first;
	Id *parts = vote_modules(plan->codebase, unit, plan->part_of + first, plan->parts.count);
	parts[0] = unit;
	return parts;
}

/* By module of TWIN, the part of UNIT that it goes with. Test modules go with their parents. */
static Id *
match_modules(const Plan *plan, Id unit, Id twin)
{
	const Codebase *codebase = plan->codebase;
	Range own = codebase->crates[unit].modules, twins = codebase->crates[twin].modules;
	Interner paths = {0};
	IdList found = {0};
	Id *parts = module_parts(plan, unit);
	for (Id i = 0; i < own.count; i++)
		if (intern(&paths, codebase->modules.items[own.first + i].path) == found.count)
			VEC_PUSH(found, parts[i]);
	Id *matched = xcalloc(twins.count, sizeof *matched);
	matched[0] = unit;
	for (Id i = 1; i < twins.count; i++) {
		SourceModule module = codebase->modules.items[twins.first + i];
		Id same = intern_find(&paths, module.path);
		matched[i] = same < found.count ? found.items[same] : matched[module.parent - twins.first];
	}
	free(parts);
	free(found.items);
	intern_free(&paths);
	return matched;
}

/* Impls are numbered anew under cfg(test), so only other items are matched by path. */
static void
divide_twin(Plan *plan, Id twin, Range originals)
{
	const Codebase *codebase = plan->codebase;
	const Crate *crate = &codebase->crates[twin];
	Id *matched = match_modules(plan, crate->original, twin);
	Id first = (Id)plan->parts.count;
	for (Id i = 0; i < originals.count; i++)
		VEC_PUSH(plan->parts, (Part){.origin = twin, .original = originals.first + i});
	for (Id id = crate->symbols.first; id < range_end(crate->symbols); id++) {
		const Symbol *symbol = &codebase->symbols[id];
		Id same = symbol->kind == SYMBOL_IMPL
		              ? NO_ID
		              : find_symbol(codebase, crate->original, symbol->path);
		Id part =
		    same != NO_ID ? plan->part_of[same] : matched[symbol->module - crate->modules.first];
		plan->part_of[id] = range_has(originals, part) ? first + (part - originals.first) : twin;
	}
	plan->is_split[twin] = true;
	free(matched);
}

void
plan_divide(Plan *plan, Id unit, const Id *share_of, size_t count)
{
	const Codebase *codebase = plan->codebase;
	Range own = codebase->crates[unit].symbols;
	Range added = {(Id)plan->parts.count, (Id)count - 1};
	for (Id part = added.first; part < range_end(added); part++)
		VEC_PUSH(plan->parts, (Part){.origin = unit, .original = part});
	for (Id i = 0; i < own.count; i++)
		plan->part_of[own.first + i] = share_of[i] ? added.first + share_of[i] - 1 : unit;
	Id *parts = module_parts(plan, unit);
	for (Id id = own.first; id < range_end(own); id++)
		if (!is_item(&codebase->symbols[id]))
			plan->part_of[id] =
			    parts[codebase->symbols[id].module - codebase->crates[unit].modules.first];
	free(parts);
	plan->is_split[unit] = true;
	for (Id twin = 0; twin < codebase->build.units.count; twin++)
		if (twin != unit && codebase->crates[twin].original == unit)
			divide_twin(plan, twin, added);
}
