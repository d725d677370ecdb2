#include "analyse/diff/origins.h"

#include <stdlib.h>

/* The units of one run. */
typedef struct {
	const Sighting *units;
	Interner names;
	Str *via; /* by unit: the package of the direct dependency that leads to it */
	IdList queue;
} RunUnits;

static bool
is_member(const RunUnits *run, Id unit)
{
	return count_in(run->units[unit].row, "member") == 1;
}

/* A member's own dependency stands for itself. With ALONE_IN, only those that are new there count.
 */
static void
visit_deps(RunUnits *run, Id unit, const Recordings *alone_in)
{
	for (Str rest = text_in(run->units[unit].row, "deps"); rest.len;) {
		Id dep = intern_find(&run->names, str_trim(str_cut(&rest, ',')));
		if (dep == NO_ID || run->via[dep].len || is_member(run, dep) ||
		    (alone_in && is_on_both_sides(&alone_in->units.items[run->units[dep].thing])))
			continue;
		run->via[dep] =
		    is_member(run, unit) ? text_in(run->units[dep].row, "package") : run->via[unit];
		if (run->via[dep].len)
			VEC_PUSH(run->queue, dep);
	}
}

/* A new dependency is the likelier cause, so old ones get only what no new one leads to. */
static RunUnits
trace_run(const Recordings *all, Id number)
{
	RunUnits run = {.units = all->sightings.items};
	while (run.units->run != number)
		run.units++;
	for (const Sighting *unit = run.units;
	     unit < all->sightings.items + all->sightings.count && unit->run == number; unit++)
		intern(&run.names, text_in(unit->row, "unit"));
	run.via = xcalloc(intern_count(&run.names), sizeof *run.via);
	for (size_t pass = 0, at = 0; pass < 2; pass++) {
		for (Id id = 0; id < intern_count(&run.names); id++)
			if (is_member(&run, id))
				visit_deps(&run, id, pass ? NULL : all);
		while (at < run.queue.count)
			visit_deps(&run, run.queue.items[at++], NULL);
	}
	free(run.queue.items);
	return run;
}

static void
group_side(Comparison *comparison, RunUnits run, Verdict verdict)
{
	Interner packages = {0};
	size_t first = comparison->differences.count;
	for (size_t i = 0; i < first; i++) {
		Difference unit = comparison->differences.items[i];
		Id id = unit.level == LEVEL_UNIT && unit.verdict == verdict
		            ? intern_find(&run.names, unit.unit)
		            : NO_ID;
		if (id == NO_ID || !run.via[id].len)
			continue;
		size_t at = first + intern(&packages, run.via[id]);
		if (at == comparison->differences.count)
			VEC_PUSH(comparison->differences,
			         (Difference){LEVEL_DEPENDENCY, verdict, .name = run.via[id]});
		estimate_add(&comparison->differences.items[at].estimate, &unit.estimate);
		comparison->differences.items[at].counts[verdict == VERDICT_ADDED ? NEW : OLD]++;
		comparison->differences.items[i].via = run.via[id];
	}
	intern_free(&packages);
	intern_free(&run.names);
	free(run.via);
}

void
group_by_dependency(Comparison *comparison, const Recordings *all)
{
	group_side(comparison, trace_run(all, (Id)all->runs.old_count), VERDICT_ADDED);
	group_side(comparison, trace_run(all, 0), VERDICT_REMOVED);
}
