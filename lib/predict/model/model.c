#include "predict/model/model.h"

#include <math.h>
#include <stdlib.h>

#include "base/graph/heap.h"
#include "predict/schedule/simulate.h"

static Nanos
to_nanos(double time)
{
	return (Nanos)fmin(time + 0.5, (double)MAX_BUILD_TIME);
}

static double
overhead(const Model *model, size_t upstream)
{
	return model->fixed + model->loading * (double)upstream;
}

static double
fraction(Nanos part, Nanos whole, double otherwise)
{
	return whole > 0 ? (double)part / (double)whole : otherwise;
}

void
model_share(const Model *model, const Code *whole, size_t whole_upstream, Code *part,
            size_t part_upstream)
{
	part->has_wide = whole->has_wide;
	if (!whole->has_wide)
		return;
	double share = fraction(part->owned.frontend, whole->owned.frontend, 1);
	double backend_share = fraction(part->owned.backend, whole->owned.backend, share);
	double shared = fmax((double)whole->wide.frontend - overhead(model, whole_upstream), 0);
	double own = (double)whole->wide.frontend - shared +
	             model->loading * ((double)part_upstream - (double)whole_upstream);
	part->wide = (Work){to_nanos(fmax(own, 0) + shared * share),
	                    to_nanos((double)whole->wide.metadata * share),
	                    to_nanos((double)whole->wide.backend * backend_share)};
}

static Work
whole_work(const Model *model, const Code *code, size_t upstream, UnitKind kind)
{
	Work wide = code->wide;
	if (!code->has_wide)
		wide =
		    (Work){.frontend = to_nanos(overhead(model, upstream) +
		                                model->wide_frontend * (double)code->owned.frontend),
		           .backend = to_nanos(
		               model->wide_backend * (double)code->owned.backend +
		               (code->owned.backend ? model->generics * (double)code->owned.frontend : 0))};
	Work work = work_sum(code->owned, wide);
	if (!wide.metadata && !needs_upstream(kind)) {
		double law = pow((double)work.frontend / NANOS_PER_MS, model->metadata_power);
		work.metadata = MAX(work.metadata, to_nanos(model->metadata_scale * law));
	}
	if (kind == UNIT_CHECK)
		work.backend = 0;
	return work;
}

/*
 * As rustc does: a CGU for each module, then the two smallest merge while there are too many or one
 * is too small. What no module holds is mostly instances of others' generics, and divides freely.
 */
static Heap
partition(const Model *model, const Code *code, Nanos backend)
{
	Heap cgus = {0};
	Nanos loose = backend;
	for (size_t i = 0; i < code->modules.count; i++) {
		heap_push(&cgus, (HeapEntry){.key = code->modules.items[i]});
		loose -= code->modules.items[i];
	}
	for (Nanos left = (Nanos)model->most_cgus; left > 0 && loose > 0; left--) {
		heap_push(&cgus, (HeapEntry){.key = loose / left});
		loose -= loose / left;
	}
	while (cgus.count > 1 &&
	       (cgus.count > model->most_cgus || (double)cgus.items[0].key < model->smallest_cgu)) {
		Nanos smallest = heap_pop(&cgus).key;
		heap_push(&cgus, (HeapEntry){.key = smallest + heap_pop(&cgus).key});
	}
	return cgus;
}

static Codegen
plan_codegen(const Model *model, const Code *code, Nanos backend, Arena *arena)
{
	if (!backend || model->llvm_share <= 0)
		return (Codegen){0};
	Heap cgus = partition(model, code, backend);
	size_t count = cgus.count;
	Nanos *lowering = arena_alloc(arena, 3 * count * sizeof *lowering);
	Nanos *llvm = lowering + count;
	Nanos *lto = llvm + count;
	Codegen codegen = {count, model->lto_share > 0 ? count : 0,   lowering, llvm,
	                   lto,   .handoff = to_nanos(model->handoff)};
	for (size_t rank = count; rank-- > 0;) {
		double work = (double)heap_pop(&cgus).key;
		/* They are lowered as largest, smallest, second largest and so on. */
		size_t turn = 2 * rank < count ? 2 * rank : 2 * (count - rank) - 1;
		lowering[turn] = to_nanos(work * model->lowering_share);
		llvm[turn] = to_nanos(work * model->llvm_share);
		lto[rank] = to_nanos(work * model->lto_share);
	}
	codegen.span = codegen_span(&codegen, 1);
	free(cgus.items);
	return codegen;
}

void
model_price(const Model *model, const Code *code, size_t upstream, Unit *unit, Arena *arena)
{
	Work work = whole_work(model, code, upstream, unit->kind);
	const Tail *tail = &model->tails[needs_upstream(unit->kind)];
	unit->frontend = work.frontend + work.metadata;
	unit->metadata = work.metadata;
	unit->backend = work.backend;
	unit->codegen = plan_codegen(model, code, work.backend, arena);
	unit->cost = unit->frontend + unit->codegen.span +
	             to_nanos(tail->fixed + tail->per_upstream * (double)upstream +
	                      tail->per_frontend * (double)work.frontend +
	                      tail->per_backend * (double)work.backend);
}
