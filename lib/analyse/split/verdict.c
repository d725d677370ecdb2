#include "analyse/split/verdict.h"

/* Judgements of when a cause is large enough to be named. They choose words, and never a plan. */
enum {
	ITEM_PERCENT = 75, /* of the largest atom */
	LINKER_PERCENT = 40,
	ATOM_PERCENT = 40,
	BACKEND_PERCENT = 50,
	OVERHEAD_PERCENT = 25,
	BUSY_PERCENT = 125, /* of one core, left free by the other units */
};

const char *const split_verdict_names[VERDICT_COUNT] = {
    "split",    "proposed", "impossible", "foreign", "no-graph", "one-core", "small",
    "off-path", "busy",     "linker",     "item",    "cycle",    "backend",  "chain"};

static const char *const plain_reasons[VERDICT_COUNT] = {
    [VERDICT_FOREIGN] = "the code is not the workspace's own; -p plans it all the same",
    [VERDICT_NO_GRAPH] = "its profile gave no references; record it with another toolchain",
    [VERDICT_ONE_CORE] = "on one core nothing runs side by side, and each new crate only adds work",
    [VERDICT_SMALL] = "there is too little work to repay the overhead of another crate",
    [VERDICT_OFF_PATH] = "other units decide when the build ends",
    [VERDICT_BUSY] = "other units keep the cores busy while it compiles",
    [VERDICT_CHAIN] = "its modules build on one another, so the parts would mostly wait in line",
};

Finding
plain_finding(SplitVerdict verdict)
{
	return (Finding){.verdict = verdict, .reason = plain_reasons[verdict]};
}

static double
percent(Nanos part, Nanos whole)
{
	return 100 * (double)part / (double)MAX(whole, 1);
}

/*
 * The largest atom is one item if its dearest symbol, with all that is tied to it, is most of it.
 */
static Finding
blame_largest(const Atoms *atoms)
{
	Nanos time = atoms->atoms[atoms->largest].time, tied = 0;
	Id dearest = NO_ID;
	size_t count = 0;
	for (Id id = 0; id < atoms->symbol_count; id++) {
		if (atoms->of_symbol[id] != atoms->largest)
			continue;
		count++;
		if (dearest == NO_ID ||
		    symbol_time(&atoms->symbols[id]) > symbol_time(&atoms->symbols[dearest]))
			dearest = id;
	}
	for (Id id = 0; id < atoms->symbol_count; id++)
		if (leader_of(atoms, id) == leader_of(atoms, dearest))
			tied += symbol_time(&atoms->symbols[id]);
	const char *title = title_of(&atoms->symbols[dearest]);
	if (percent(tied, time) > ITEM_PERCENT)
		return (Finding){.verdict = VERDICT_ITEM,
		                 .reason = format_text("one item, %s, takes %.0f%% of its symbols' time",
		                                       title, percent(tied, atoms->time))};
	return (Finding){.verdict = VERDICT_CYCLE,
	                 .reason =
	                     format_text("one cycle of %zu symbols, around %s, takes %.0f%% of its "
	                                 "symbols' time",
	                                 count, title, percent(time, atoms->time))};
}

Finding
explain_futility(const Forecast *now, const Atoms *atoms, const Surroundings *around)
{
	const Unit *unit = &now->build.units.items[atoms->unit];
	const Code *code = &atoms_crate(atoms)->code;
	Nanos codegen =
	    unit->codegen.count ? unit->codegen.span : code->owned.backend + code->wide.backend;
	Nanos tail = MAX(unit->cost - unit_frontend(unit) - codegen, 0);
	double linking = needs_upstream(unit->kind) ? percent(tail, around->span) : 0;
	double backend = 100 - linking - percent(unit_frontend(unit), around->span);
	if (100 * around->free_cores < BUSY_PERCENT)
		return plain_finding(VERDICT_BUSY);
	if (linking >= LINKER_PERCENT)
		return (Finding){.verdict = VERDICT_LINKER,
		                 .reason = format_text("the linker takes %.0f%% of its time, and no split "
		                                       "shortens that",
		                                       linking)};
	if (percent((Nanos)around->overhead, around->span) > OVERHEAD_PERCENT)
		return plain_finding(VERDICT_SMALL);
	if (percent(atoms->atoms[atoms->largest].time, atoms->time) >= ATOM_PERCENT)
		return blame_largest(atoms);
	if (backend >= BACKEND_PERCENT)
		return (Finding){.verdict = VERDICT_BACKEND,
		                 .reason = format_text("the backend takes %.0f%% of its time, and already "
		                                       "spreads over the cores",
		                                       backend)};
	return plain_finding(VERDICT_CHAIN);
}
