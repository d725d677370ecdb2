#include "predict/schedule/trim.h"

Trim *
trim_of(TrimList *trims, Id unit)
{
	for (size_t i = trims->count; i-- > 0;)
		if (trims->items[i].unit == unit)
			return &trims->items[i];
	VEC_PUSH(*trims, (Trim){.unit = unit});
	return &VEC_LAST(*trims);
}

void
add_trims(TrimList *sum, TrimList more)
{
	for (size_t i = 0; i < more.count; i++) {
		Trim *trim = trim_of(sum, more.items[i].unit);
		trim->frontend += more.items[i].frontend;
		trim->backend += more.items[i].backend;
		trim->tail += more.items[i].tail;
	}
}

double
trim_share(const Build *build, Trim trim)
{
	Nanos backend = build->units.items[trim.unit].backend;
	return (double)trim.backend / (double)MAX(backend, MAX(trim.backend, 1));
}

Nanos
trim_share_of_tail(const Build *build, Trim trim)
{
	const Unit *unit = &build->units.items[trim.unit];
	Nanos tail = unit->cost - unit_frontend(unit) - unit->codegen.span;
	return (Nanos)((double)MAX(tail, 0) * trim_share(build, trim));
}

void
trim_unit(Build *build, Trim trim)
{
	Unit *unit = &build->units.items[trim.unit];
	Unit old = *unit;
	Nanos frontend = old.kind == UNIT_RUN ? 0 : unit_frontend(&old);
	Nanos rest = old.cost - frontend;
	/* Without CGU times, all that follows the frontend passes for codegen. */
	bool has_span = old.codegen.count || !trim.backend;
	Nanos span = has_span ? MIN(old.codegen.span, rest) : rest;
	Nanos work = old.backend > 0 ? old.backend : span;
	double kept = work ? (double)MAX(work - trim.backend, 0) / (double)work : 1;

	unit_scale(build, trim.unit, kept);
	frontend = MAX(frontend - trim.frontend, 0);
	unit->frontend = old.kind == UNIT_RUN ? old.frontend : frontend;
	unit->metadata = old.metadata;
	unit->cost = frontend + (Nanos)((double)span * kept) + MAX(rest - span - trim.tail, 0);
}
