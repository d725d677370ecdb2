/* model_fit: one small regression for each component of the model. */
#include <math.h>
#include <stdlib.h>

#include "predict/model/curve.h"
#include "predict/model/model.h"
#include "predict/model/regress.h"

enum { MIN_POINTS_FOR_CURVE = 5, USUAL_CGUS = 16 };

/* How far crates of one build stray from each law, as a share of their time. */
static const double frontend_noise = 0.05, generics_noise = 0.25, tail_noise = 0.04;

/* Priors, in nanoseconds and shares, for a build with too few units to fit. See cratetime-model(7).
 */
static const Model typical = {
    .fixed = 12e6,
    .loading = 0.15e6,
    .wide_frontend = 0.35,
    .wide_backend = 0.7,
    .generics = 0.15,
    .metadata_scale = 0.1e6,
    .metadata_power = 0.9,
    .lowering_share = 0.4,
    .llvm_share = 0.6,
    .smallest_cgu = 30e6,
    .most_cgus = USUAL_CGUS,
    .tails = {{3e6, 0.01e6, 0.02, 0.02}, {50e6, 2e6, 0.02, 0.05}},
};

typedef struct {
	const Unit *unit;
	bool has_symbols;
	Work owned, wide; /* if so, how its frontend and backend divide */
	double upstream;
	double frontend, metadata, backend; /* the first without the second; 0 where unknown */
} FitSample;

typedef VEC(FitSample) FitSamples;

static double
sum_of(const Nanos *times, size_t count)
{
	double sum = 0;
	for (size_t i = 0; i < count; i++)
		sum += (double)times[i];
	return sum;
}

/* Whether CODE can be from the build that UNIT was timed in, allowing for a profiler's cost. */
static bool
fits_unit(const Code *code, const Unit *unit)
{
	double listed = (double)(code->owned.frontend + code->wide.frontend);
	double timed = (double)unit_frontend(unit);
	return code->owned.frontend > 0 && listed < 2 * timed && timed < 4 * (listed + typical.fixed);
}

static FitSample
sample_of(const Unit *unit, const Code *code, uint32_t upstream)
{
	FitSample sample = {
	    .unit = unit, .has_symbols = code && fits_unit(code, unit), .upstream = upstream};
	Work listed = sample.has_symbols ? work_sum(code->owned, code->wide) : (Work){0};
	Work total = {.metadata = unit->metadata == UNKNOWN ? listed.metadata : unit->metadata,
	              .backend = unit->backend == UNKNOWN ? listed.backend : unit->backend};
	total.frontend = MAX(unit_frontend(unit) - total.metadata, 0);
	sample.frontend = (double)total.frontend;
	sample.metadata = (double)total.metadata;
	sample.backend = (double)total.backend;
	if (!sample.has_symbols)
		return sample;
	/* Either side may be missing: the crate-wide row, or symbols that were moved elsewhere. */
	Work *wide = &sample.wide;
	if (code->has_wide)
		*wide = (Work){.frontend = code->wide.frontend + listed.metadata - total.metadata,
		               .backend = code->wide.backend};
	else
		*wide = (Work){.frontend = total.frontend - listed.frontend,
		               .backend = total.backend - listed.backend};
	sample.owned = (Work){.frontend = MAX(total.frontend - wide->frontend, code->owned.frontend),
	                      .backend = MAX(total.backend - wide->backend, code->owned.backend)};
	return sample;
}

/*
 * Where a crate has no symbols, its metadata and backend stand in for its size. Errors are
 * relative, so the small crates decide the fixed cost and the loading.
 */
static void
fit_frontend(Model *model, FitSamples samples)
{
	Regression regression = {0};
	for (const FitSample *s = samples.items; s < samples.items + samples.count; s++) {
		if (s->has_symbols) {
			regress_add(&regression, (double[MAX_TERMS]){1, s->upstream, (double)s->owned.frontend},
			            (double)s->wide.frontend, (double)unit_frontend(s->unit));
		} else if (s->frontend > 0 && (s->metadata > 0 || s->backend > 0)) {
			regress_add(&regression,
			            (double[MAX_TERMS]){1, s->upstream, 0, s->metadata, s->backend},
			            s->frontend, s->frontend);
		}
	}
	double fitted[MAX_TERMS] = {model->fixed, model->loading, model->wide_frontend, 5, 0.5};
	regress_solve(&regression, frontend_noise, fitted);
	model->fixed = fitted[0];
	model->loading = fitted[1];
	model->wide_frontend = fitted[2];
}

static void
fit_backend(Model *model, FitSamples samples)
{
	Regression regression = {0};
	for (const FitSample *s = samples.items; s < samples.items + samples.count; s++)
		if (s->has_symbols && s->owned.backend)
			regress_add(&regression,
			            (double[MAX_TERMS]){(double)s->owned.backend, (double)s->owned.frontend},
			            (double)s->wide.backend, (double)s->unit->cost);
	double fitted[MAX_TERMS] = {model->wide_backend, model->generics};
	regress_solve(&regression, generics_noise, fitted);
	model->wide_backend = fitted[0];
	model->generics = fitted[1];
}

static void
fit_metadata(Model *model, FitSamples samples)
{
	PointList points = {0};
	bool has_symbols = false;
	for (const FitSample *s = samples.items; s < samples.items + samples.count; s++) {
		has_symbols |= s->has_symbols;
		if (!needs_upstream(s->unit->kind))
			VEC_PUSH(points, (Point){s->frontend / NANOS_PER_MS, s->metadata});
	}
	Curve curve = curve_fit(CURVE_POWER, points);
	if (has_symbols && points.count && !curve.count) /* it was fitted as crate-wide time */
		model->metadata_scale = 0;
	/* Outside these bounds the crates were too alike in size to show the law. */
	if (curve.count >= MIN_POINTS_FOR_CURVE && curve.b > 0 && curve.b < 1.5) {
		model->metadata_scale = curve.a;
		model->metadata_power = curve.b;
	}
	free(points.items);
}

/* False if the recording has no CGUs. */
static bool
fit_cgus(Model *model, FitSamples samples)
{
	double backend = 0, lowering = 0, llvm = 0, lto = 0, handoffs = 0, tasks = 0, log_sizes = 0,
	       divided = 0;
	for (const FitSample *s = samples.items; s < samples.items + samples.count; s++) {
		const Codegen *codegen = &s->unit->codegen;
		if (!codegen->count || s->backend <= 0)
			continue;
		backend += s->backend;
		lowering += sum_of(codegen->lowering, codegen->count);
		llvm += sum_of(codegen->llvm, codegen->count);
		lto += sum_of(codegen->lto, codegen->lto_count);
		tasks += (double)codegen_tasks(codegen);
		handoffs += (double)codegen_tasks(codegen) * (double)codegen->handoff;
		model->most_cgus = MAX(model->most_cgus, codegen->count);
		if (codegen->count > 1 && codegen->count != USUAL_CGUS) {
			log_sizes += log(s->backend / (double)codegen->count);
			divided++;
		}
	}
	if (backend <= 0)
		return false;
	model->lowering_share = lowering / backend;
	model->llvm_share = llvm / backend;
	model->lto_share = lto / backend;
	model->handoff = handoffs / tasks;
	if (divided > 0) /* merging stops with sizes from the smallest to twice that */
		model->smallest_cgu = exp(log_sizes / divided) / 1.5;
	return true;
}

/* Without CGUs there is no telling codegen from the tail, so that has to hold the whole backend. */
static void
move_backend_to_tail(Model *model, FitSamples samples)
{
	for (const FitSample *s = samples.items; s < samples.items + samples.count; s++) {
		if (s->backend <= 0)
			continue;
		model->tails[false].per_backend = model->tails[true].per_backend = 1;
		model->lowering_share = model->llvm_share = 0;
	}
}

static void
fit_tail(Model *model, FitSamples samples, bool links)
{
	Tail *tail = &model->tails[links];
	Regression regression = {0};
	for (const FitSample *s = samples.items; s < samples.items + samples.count; s++) {
		const Unit *unit = s->unit;
		bool is_known = model->llvm_share > 0 ? unit->codegen.count > 0 : s->backend > 0;
		if (needs_upstream(unit->kind) != links || !(is_known || unit->kind == UNIT_CHECK))
			continue;
		regress_add(&regression, (double[MAX_TERMS]){1, s->upstream, s->frontend, s->backend},
		            (double)(unit->cost - unit_frontend(unit) - unit->codegen.span),
		            (double)unit->cost);
	}
	double fitted[MAX_TERMS] = {tail->fixed, tail->per_upstream, tail->per_frontend,
	                            tail->per_backend};
	regress_solve(&regression, tail_noise, fitted);
	*tail = (Tail){fitted[0], fitted[1], fitted[2], fitted[3]};
}

Model
model_fit(const Build *build, const uint32_t *upstream, const Code *code, const bool *left_out)
{
	FitSamples samples = {0};
	VEC_RESERVE(samples, 1);
	for (Id id = 0; id < build->units.count; id++) {
		const Unit *unit = &build->units.items[id];
		if (unit->cost > 0 && unit->frontend != UNKNOWN && !(left_out && left_out[id]))
			VEC_PUSH(samples, sample_of(unit, code ? &code[id] : NULL, upstream[id]));
	}
	Model model = typical;
	fit_frontend(&model, samples);
	fit_backend(&model, samples);
	fit_metadata(&model, samples);
	if (!fit_cgus(&model, samples))
		move_backend_to_tail(&model, samples);
	fit_tail(&model, samples, false);
	fit_tail(&model, samples, true);
	free(samples.items);
	return model;
}
