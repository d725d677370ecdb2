#include "analyse/split/search.h"

#include <stdlib.h>

#include "analyse/split/anneal.h"
#include "analyse/split/moves.h"
#include "analyse/split/vote.h"

/* An arrangement, atom by atom. Sets of shares are bit masks. */
typedef struct {
	const Atoms *atoms;
	Id *of_atom, *of_symbol;
	uint32_t sees[MAX_SHARES]; /* itself, and all that is upstream */
} Shares;

static void
find_upstream(Shares *shares, const Blocks *blocks, const Arrangement *arrangement)
{
	for (Id block = 0; block < blocks->count; block++) {
		Ids needs = graph_targets(&blocks->needs, block);
		for (size_t i = 0; i < needs.count; i++)
			shares->sees[arrangement->share_of[block]] |= 1U
			                                              << arrangement->share_of[needs.items[i]];
	}
	for (int via = 0; via < MAX_SHARES; via++) {
		shares->sees[via] |= 1U << via;
		for (int share = 0; share < MAX_SHARES; share++)
			if (shares->sees[share] >> via & 1)
				shares->sees[share] |= shares->sees[via];
	}
}

/* Whether ATOM can go to SHARE without a new dependency among the shares. */
static bool
fits_in(const Shares *shares, Id atom, Id share)
{
	Ids needs = graph_targets(&shares->atoms->needs, atom);
	for (size_t i = 0; i < needs.count; i++)
		if (!(shares->sees[share] >> shares->of_atom[needs.items[i]] & 1))
			return false;
	Ids users = graph_targets(&shares->atoms->users, atom);
	for (size_t i = 0; i < users.count; i++)
		if (!(shares->sees[shares->of_atom[users.items[i]]] >> share & 1))
			return false;
	return true;
}

static void
spread_to_symbols(Shares *shares)
{
	for (Id id = 0; id < shares->atoms->symbol_count; id++)
		shares->of_symbol[id] = shares->of_atom[shares->atoms->of_symbol[id]];
}

/* Blocks move more items than a given plan needs. The light ones go back to their modules. */
static void
send_home(Shares *shares, const Effort *effort)
{
	const Atoms *atoms = shares->atoms;
	Id entry = entry_point(atoms->codebase, atoms->unit);
	Id pinned =
	    entry == NO_ID ? NO_ID : atoms->of_symbol[entry - atoms_crate(atoms)->symbols.first];
	Id *homes = vote_modules(atoms->codebase, atoms->unit, shares->of_symbol, MAX_SHARES);
	double trifle = effort->crate / 4; /* a judgement: less is not worth moving alone */
	for (size_t i = 0; i < 2 * atoms->count; i++) {
		Id atom = (Id)(i < atoms->count ? i : 2 * atoms->count - 1 - i);
		Id home = homes[atoms->atoms[atom].module];
		if (shares->of_atom[atom] != home && atom != pinned &&
		    (double)atoms->atoms[atom].time < trifle && fits_in(shares, atom, home))
			shares->of_atom[atom] = home;
	}
	spread_to_symbols(shares);
	free(homes);
}

/*
 * Numbers the shares in use from 0, which is the one that keeps the crate's name. Returns how many.
 */
static size_t
renumber(Shares *shares)
{
	const Atoms *atoms = shares->atoms;
	Id *homes = vote_modules(atoms->codebase, atoms->unit, shares->of_symbol, MAX_SHARES);
	Id remaining = stays_on_top(atoms->codebase, atoms->unit) ? 0 : homes[0];
	Id numbers[MAX_SHARES] = {0}, count = 1;
	for (Id id = 0; id < atoms->symbol_count; id++) {
		Id share = shares->of_symbol[id];
		if (share != remaining && !numbers[share] && is_item(&atoms->symbols[id]))
			numbers[share] = count++;
		shares->of_symbol[id] = numbers[share];
	}
	free(homes);
	return count;
}

static Plan
make_plan(const Plan *before, const Atoms *atoms, const Blocks *blocks,
          const Arrangement *arrangement, const Effort *effort)
{
	Shares shares = {.atoms = atoms,
	                 .of_atom = xcalloc(atoms->count, sizeof(Id)),
	                 .of_symbol = xcalloc(atoms->symbol_count, sizeof(Id))};
	for (Id atom = 0; atom < atoms->count; atom++)
		shares.of_atom[atom] = arrangement->share_of[blocks->of_atom[atom]];
	spread_to_symbols(&shares);
	find_upstream(&shares, blocks, arrangement);
	send_home(&shares, effort);
	Plan plan = plan_copy(before);
	plan_divide(&plan, atoms->unit, shares.of_symbol, renumber(&shares));
	free(shares.of_atom);
	free(shares.of_symbol);
	return plan;
}

static bool
crosses(const Plan *plan, Id id)
{
	const Codebase *codebase = plan->codebase;
	Range own = codebase->crates[codebase->symbols[id].unit].symbols;
	Ids users = graph_targets(&codebase->users, id);
	for (size_t i = 0; i < users.count; i++)
		if (plan->part_of[users.items[i]] != plan->part_of[id] && range_has(own, users.items[i]))
			return true;
	return false;
}

static Outcome
appraise(const Forecaster *forecaster, Plan plan, const Atoms *atoms, const Effort *effort)
{
	Outcome outcome = {.plan = plan};
	Moves moves = {0};
	add_moves(&moves, &plan, atoms);
	name_parts(&outcome.plan, moves);
	for (size_t i = 0; i < moves.count; i++)
		outcome.effort += moves.items[i].symbol == NO_ID ? effort->module : effort->item;
	for (Id part = 0; part < plan.parts.count; part++)
		if (plan.parts.items[part].origin == atoms->unit && part != atoms->unit)
			outcome.effort += effort->crate;
	Range own = atoms_crate(atoms)->symbols;
	for (Id id = own.first; id < range_end(own); id++)
		outcome.effort += crosses(&plan, id) ? effort->crossing : 0;
	free(moves.items);
	outcome.forecast = forecast(forecaster, &outcome.plan);
	return outcome;
}

bool
search_split(const Forecaster *forecaster, const Plan *plan, const Atoms *atoms,
             const Surroundings *around, Nanos wall, Outcome *best)
{
	*best = (Outcome){.forecast.wall = wall};
	for (BlockRule rule = 0; rule < BLOCK_RULES; rule++) {
		Blocks blocks = blocks_form(atoms, rule);
		Arrangements found = blocks.count > 1 ? anneal(atoms, &blocks, around) : (Arrangements){0};
		for (size_t i = 0; i < found.count; i++) {
			Plan next = make_plan(plan, atoms, &blocks, &found.items[i], &around->effort);
			Outcome outcome = appraise(forecaster, next, atoms, &around->effort);
			bool is_better = outcome.effort > 0 && (double)outcome.forecast.wall + outcome.effort <
			                                           (double)best->forecast.wall + best->effort;
			outcome_free(is_better ? best : &outcome);
			if (is_better)
				*best = outcome;
		}
		free(found.items);
		blocks_free(&blocks);
	}
	return best->effort > 0;
}

void
outcome_free(Outcome *outcome)
{
	plan_free(&outcome->plan);
	build_free(&outcome->forecast.build);
}
