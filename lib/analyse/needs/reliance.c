#include "analyse/needs/reliance.h"

#include <math.h>
#include <stdlib.h>

#include "analyse/needs/atoms.h"
#include "base/rank.h"
#include "load/upstream.h"

enum { EXAMPLES = 3 };

typedef struct {
	Id unit, dep;
	int64_t named, behind; /* symbols that it gives, and those of them that are other crates' */
	int64_t needed;        /* those named and all that they need; UNKNOWN without a profile */
	Nanos needed_time, time;
	VEC(Ranked) favourites; /* the named symbols, by their users */
} Reliance;

typedef VEC(Reliance) Reliances;

/* By symbol of another unit, how many of UNIT's refer to it. TARGETS gets those that have any. */
static void
count_users(const Codebase *codebase, Id unit, uint32_t *users, IdList *targets)
{
	Range own = codebase->crates[unit].symbols;
	for (Id id = own.first; id < range_end(own); id++) {
		Ids needs = graph_targets(&codebase->needs, id);
		for (size_t i = 0; i < needs.count; i++)
			if (!range_has(own, needs.items[i]) && !users[needs.items[i]]++)
				VEC_PUSH(*targets, needs.items[i]);
	}
}

/* Macros leave no references, so proc-macros and build scripts get no row. */
static void
add_reliances(Reliances *all, const Codebase *codebase, Id unit, uint32_t *users)
{
	const Build *build = &codebase->build;
	Id *rows = xcalloc(build->units.count, sizeof *rows); /* by dependency, plus one */
	IdList deps = build->units.items[unit].deps, targets = {0};
	bool *is_unused = xcalloc(build->units.count, sizeof *is_unused);
	for (size_t i = 0; i < deps.count; i++) {
		is_unused[deps.items[i]] = is_unused_by(codebase->recording, unit, deps.items[i]);
		UnitKind kind = build->units.items[deps.items[i]].kind;
		if ((needs_upstream(kind) && kind != UNIT_DYLIB) || rows[deps.items[i]])
			continue;
		VEC_PUSH(*all, (Reliance){unit, deps.items[i], .needed = UNKNOWN, UNKNOWN, UNKNOWN});
		rows[deps.items[i]] = (Id)all->count;
	}
	Id *gateways = find_gateways(build, unit, is_unused);
	count_users(codebase, unit, users, &targets);
	for (size_t i = 0; i < targets.count; i++) {
		Id id = targets.items[i];
		const Symbol *symbol = &codebase->symbols[id];
		Id dep = gateways[symbol->unit];
		/* Its own symbols come before those that it may only re-export. */
		Ranked favourite = {users[id] + (dep == symbol->unit ? UINT32_MAX : 0L), symbol->path, id};
		users[id] = 0;
		if (dep == NO_ID || !rows[dep])
			continue;
		Reliance *reliance = &all->items[rows[dep] - 1];
		reliance->named++;
		reliance->behind += dep != symbol->unit;
		VEC_PUSH(reliance->favourites, favourite);
	}
	free(targets.items);
	free(gateways);
	free(is_unused);
	free(rows);
}

/* What would have to be split off the dependency, whose ATOMS these are, to serve the unit. */
static void
weigh(Reliance *reliance, const Atoms *atoms)
{
	bool *is_needed = xcalloc(atoms->count, sizeof *is_needed);
	Range own = atoms_crate(atoms)->symbols;
	for (size_t i = 0; i < reliance->favourites.count; i++)
		if (range_has(own, reliance->favourites.items[i].id))
			is_needed[atoms->of_symbol[reliance->favourites.items[i].id - own.first]] = true;
	graph_reach(&atoms->needs, is_needed);
	reliance->needed = reliance->needed_time = 0;
	reliance->time = atoms->time;
	for (Id id = 0; id < atoms->symbol_count; id++) {
		if (is_needed[atoms->of_symbol[id]]) {
			reliance->needed++;
			reliance->needed_time += symbol_time(&atoms->symbols[id]);
		}
	}
	free(is_needed);
}

static void
weigh_all(Reliances all, const Codebase *codebase)
{
	Id *deps = xcalloc(all.count, sizeof *deps);
	for (size_t i = 0; i < all.count; i++)
		deps[i] = all.items[i].dep;
	Graph by_dep = graph_group(deps, all.count, codebase->build.units.count);
	for (Id dep = 0; dep < codebase->build.units.count; dep++) {
		Ids rows = graph_targets(&by_dep, dep);
		if (!rows.count || !codebase->crates[dep].code.listed || !has_sound_graph(codebase, dep))
			continue;
		Atoms atoms = atoms_find(codebase, dep, (EdgeList){0});
		for (size_t i = 0; i < rows.count; i++)
			weigh(&all.items[rows.items[i]], &atoms);
		atoms_free(&atoms);
	}
	graph_free(&by_dep);
	free(deps);
}

static void
put_favourites(const Codebase *codebase, Reliance *reliance, TableWriter *out)
{
	Buf list = {0};
	rank(reliance->favourites.items, reliance->favourites.count);
	for (size_t i = 0, shown = 0; i < reliance->favourites.count && shown < EXAMPLES; i++) {
		const Symbol *symbol = &codebase->symbols[reliance->favourites.items[i].id];
		if (symbol->kind != SYMBOL_IMPL)
			buf_printf(&list, "%s%.*s", shown++ ? ", " : "", STR_ARG(symbol->path));
	}
	put_field(out, buf_str(&list));
	free(list.ptr);
}

static void
put_reliance(const Codebase *codebase, Reliance *reliance, TableWriter *out)
{
	bool is_weighed = reliance->time > 0;
	put_field(out, build_name(&codebase->build, reliance->unit));
	put_field(out, build_name(&codebase->build, reliance->dep));
	put_time(out, codebase->build.units.items[reliance->dep].cost);
	put_count(out, reliance->named);
	put_count(out, reliance->behind);
	put_count(out, reliance->needed);
	put_time(out, reliance->needed_time);
	put_real(out, is_weighed ? (double)reliance->needed_time / (double)reliance->time : NAN);
	put_favourites(codebase, reliance, out);
	const Recording *recording = codebase->recording;
	bool was_asked = recording->facts[reliance->unit].is_member &&
	                 !str_equal(unit_text(recording, reliance->unit, "detail"), STR("times")) &&
	                 header_find(recording->units.header, STR("unused")) != NO_COLUMN;
	put_field(out, !was_asked                                               ? STR("")
	               : is_unused_by(recording, reliance->unit, reliance->dep) ? STR("no")
	                                                                        : STR("yes"));
	end_row(out);
}

/* The time of the dependency that goes unused, or failing that its cost for each symbol named. */
static int64_t
waste_of(const Codebase *codebase, const Reliance *reliance)
{
	double cost = (double)codebase->build.units.items[reliance->dep].cost;
	if (reliance->time > 0)
		return (int64_t)(cost * (1 - (double)reliance->needed_time / (double)reliance->time));
	return (int64_t)(cost / (double)(1 + reliance->named));
}

void
put_reliances(const Codebase *codebase, Str package, TableWriter *out)
{
	Reliances all = {0};
	uint32_t *users = xcalloc(codebase->symbol_count, sizeof *users);
	Id *by_name = intern_sorted(&codebase->build.names);
	bool has_units = false;
	for (Id i = 0; i < codebase->build.units.count; i++) {
		const Crate *crate = &codebase->crates[by_name[i]];
		if (!crate->code.listed || !has_sound_graph(codebase, by_name[i]) ||
		    (package.len && !str_equal(package, codebase->recording->facts[by_name[i]].package)))
			continue;
		has_units = true;
		add_reliances(&all, codebase, by_name[i], users);
	}
	if (package.len && !has_units)
		die_at((Place){codebase->recording->folder, 0},
		       "no unit of '%.*s' has references; record it with -p", STR_ARG(package));
	weigh_all(all, codebase);

	Ranked *order = xcalloc(all.count, sizeof *order);
	for (Id i = 0; i < all.count; i++)
		order[i] = (Ranked){waste_of(codebase, &all.items[i]),
		                    build_name(&codebase->build, all.items[i].dep), i};
	rank(order, all.count);
	put_header(out,
	           "unit,dep,dep_cost_ms,named,behind,needed,needed_ms,needed_share,most_used,used");
	for (size_t i = 0; i < all.count; i++)
		put_reliance(codebase, &all.items[order[i].id], out);
	free(order);
	free(by_name);
	free(users);
}
