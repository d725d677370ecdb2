#include "analyse/diff/symbols.h"

#include <math.h>
#include <stdlib.h>

#include "base/rank.h"
#include "read/rust/defpath.h"
#include "read/symbol_rows.h"

/* Fewer symbols than this do not show how fast their unit ran. */
enum { MIN_SYMBOLS = 8 };

static const Precision SYMBOL_PRECISION = {0.08, 10.0 * NANOS_PER_MS};

/* The frontend and the backend are scaled apart when recorded, so each has a speed of its own. */
typedef enum { FRONTEND, BACKEND, HALVES } Half;

static Estimates
compare_half(Sightings symbols, size_t count, Runs runs, Half half)
{
	Samples samples = samples_new(runs, count);
	SymbolColumns columns = {0};
	for (size_t i = 0; i < symbols.count; i++) {
		const Sighting *seen = &symbols.items[i];
		if (!i || seen->row->header != seen[-1].row->header)
			columns = symbol_columns(seen->row->header);
		Work work = symbol_row(&columns, seen->row).work;
		samples_add(&samples, seen->thing, seen->run,
		            half == FRONTEND ? work.frontend + work.metadata : work.backend);
	}
	Estimates found = samples_compare(&samples, SYMBOL_PRECISION, 0);
	samples_free(&samples);
	return found;
}

/* The changes in the parts of a symbol's work, each of which the compiler does at another time. */
typedef struct {
	double largest[SIDES]; /* the most time that one part has more of on that side */
	bool has_tasks;
} Parts;

static void
note_part(Parts *parts, double change)
{
	parts->largest[NEW] = fmax(parts->largest[NEW], change);
	parts->largest[OLD] = fmax(parts->largest[OLD], -change);
}

static void
note_tasks(Parts *parts, const UnitRows *rows, Runs runs, double slowdown)
{
	Interner keys = {0};
	Id *items = xcalloc(rows->tasks.count, sizeof *items);
	Buf key = {0};
	for (size_t i = 0; i < rows->tasks.count; i++, key.len = 0) {
		buf_add(&key, KEY_OF(rows->symbols.items[rows->tasks.items[i].thing].thing));
		buf_add(&key, text_in(rows->tasks.items[i].row, "task"));
		items[i] = intern(&keys, buf_str(&key));
	}
	Samples samples = samples_new(runs, intern_count(&keys));
	for (size_t i = 0; i < rows->tasks.count; i++)
		samples_add(&samples, items[i], rows->tasks.items[i].run,
		            time_in(rows->tasks.items[i].row, "frontend_ms"));
	Estimates found = samples_compare(&samples, SYMBOL_PRECISION, slowdown);
	for (size_t i = 0; i < rows->tasks.count; i++) {
		Parts *own = &parts[rows->symbols.items[rows->tasks.items[i].thing].thing];
		note_part(own, found.items[items[i]].change);
		own->has_tasks = true;
	}
	free(found.items);
	samples_free(&samples);
	free(key.ptr);
	free(items);
	intern_free(&keys);
}

/*
 * The length of a stall in these runs: twice the change that a hundredth of the symbols reach in
 * one part, on that side. The few that really changed lie above that.
 */
static double
stall_length(const Parts *parts, size_t count, Side side)
{
	Ranked *ranked = xcalloc(count, sizeof *ranked);
	for (Id id = 0; id < count; id++)
		ranked[id].value = llround(parts[id].largest[side]);
	rank(ranked, count);
	size_t place = 2 + count / 100;
	double length = place < count ? 2 * (double)ranked[place].value : 0;
	free(ranked);
	return length;
}

static Str
title_of(const Row *row, Arena *arena)
{
	Buf title = {0};
	if (!defpath_parent(text_in(row, "symbol")).len)
		buf_add(&title, CRATE_WIDE_TITLE);
	else
		add_symbol_title(&title, text_in(row, "symbol"), text_in(row, "name"));
	Str copy = str_copy(arena, buf_str(&title));
	free(title.ptr);
	return copy;
}

/* A stall falls in one part of one run, so a change that outlasts the loss of either is real. */
static bool
could_be_stall(const Estimate *estimate, const Parts *parts, Runs runs, double stall)
{
	if (is_repeated(estimate, runs))
		return fabs(estimate->change) <= stall;
	double largest = parts->largest[estimate->change > 0 ? NEW : OLD];
	return fabs(estimate->change) - largest <= estimate->noise + stall;
}

static bool
is_bulk_of(const Estimate *symbol, const Estimate *unit, size_t symbol_count)
{
	return symbol_count < MIN_SYMBOLS ||
	       (symbol->times[OLD] > unit->times[OLD] / 4 && symbol->times[NEW] > unit->times[NEW] / 4);
}

static bool
has_both_sides(Sightings sightings, Runs runs)
{
	return sightings.count && side_of(runs, sightings.items[0].run) == OLD &&
	       side_of(runs, VEC_LAST(sightings).run) == NEW;
}

void
compare_symbols(Comparison *comparison, const UnitRows *rows, Runs runs, Str unit,
                double unit_noise)
{
	if (!has_both_sides(rows->symbols, runs))
		return;
	Things things = match_sightings(rows->symbols, runs, symbol_key, SYMBOL_PASSES);
	Estimates frontend = compare_half(rows->symbols, things.count, runs, FRONTEND);
	Estimates backend = compare_half(rows->symbols, things.count, runs, BACKEND);
	Parts *parts = xcalloc(things.count, sizeof *parts);
	note_tasks(parts, rows, runs, frontend.slowdown);
	Estimate total = {0};
	for (Id id = 0; id < things.count; id++) {
		estimate_add(&total, &frontend.items[id]);
		estimate_add(&total, &backend.items[id]);
		note_part(&parts[id], backend.items[id].change);
		if (!parts[id].has_tasks)
			note_part(&parts[id], frontend.items[id].change);
	}
	double stalls[SIDES] = {stall_length(parts, things.count, OLD),
	                        stall_length(parts, things.count, NEW)};
	for (Id id = 0; id < things.count; id++) {
		const Thing *thing = &things.items[id];
		Estimate estimate = frontend.items[id];
		estimate_add(&estimate, &backend.items[id]);
		/* What chance did on the one side, it may have done on the other. */
		estimate.noise += stalls[estimate.change > 0 ? OLD : NEW];
		bool is_bulk = is_bulk_of(&estimate, &total, things.count);
		if (is_bulk)
			estimate.noise = fmax(estimate.noise, unit_noise);
		Verdict verdict = judge_thing(&estimate, thing);
		if (verdict && is_on_both_sides(thing) &&
		    (is_bulk ||
		     could_be_stall(&estimate, &parts[id], runs, fmax(stalls[OLD], stalls[NEW]))))
			verdict = VERDICT_UNSURE;
		VEC_PUSH(comparison->differences,
		         (Difference){LEVEL_SYMBOL, verdict, estimate, unit,
		                      text_in(latest_row(thing), "symbol"),
		                      .name = title_of(latest_row(thing), &comparison->arena)});
	}
	free(parts);
	free(frontend.items);
	free(backend.items);
	free(things.items);
}

double
symbols_slowdown(const UnitRows *rows, Runs runs)
{
	if (!has_both_sides(rows->symbols, runs))
		return 0;
	Things things = match_sightings(rows->symbols, runs, symbol_key, SYMBOL_PASSES);
	Estimates frontend = compare_half(rows->symbols, things.count, runs, FRONTEND);
	free(frontend.items);
	free(things.items);
	return things.count < MIN_SYMBOLS ? 0 : frontend.slowdown;
}
