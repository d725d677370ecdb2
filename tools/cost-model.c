#include <stdlib.h>

#include "base/cli.h"
#include "predict/model/price.h"
#include "predict/schedule/simulate.h"
#include "predict/schedule/units.h"

static const char usage[] =
    "cost-model [-m MODEL] [-j JOBS] [-x PART]... [-uv] UNITS [FILE...]\n"
    "Price units from their symbols' times, and print UNITS with the new costs.\n"
    "  -m MODEL  default (fitted to UNITS), sum, frontend or modules\n"
    "  -j JOBS   the -j at which LLVM gets its threads; that of UNITS by default\n"
    "  -x PART   leave out fixed, loading, crate-wide, metadata, threads or tail\n"
    "  -u        as if never built: ignore crate-wide rows and metadata times\n"
    "  -v        validate: fit without the unit being priced, and append the error\n";

/* What -v appends. */
typedef struct {
	Column model, measured, error, miss, upstream, cgus;
	Str label;
	uint32_t *upstream_counts;
} Scores;

static Pricing
read_options(void)
{
	Pricing pricing = {0};
	bool omits = false;
	for (int option; (option = cli_option("m:j:x:uv"));) {
		if (option == 'm')
			pricing.kind = (ModelKind)cli_choice(model_names, MODEL_COUNT);
		else if (option == 'j')
			pricing.jobs = (uint32_t)cli_count(1, MAX_JOBS);
		else if (option == 'x')
			omits = pricing.omitted[cli_choice(part_names, PART_COUNT)] = true;
		pricing.as_unbuilt |= option == 'u';
		pricing.held_out |= option == 'v';
	}
	if (omits && pricing.kind != MODEL_DEFAULT)
		cli_misuse("option '-x' names a part of the default model");
	return pricing;
}

static Scores
score_columns(Filter *filter, const Build *build, const Pricing *pricing)
{
	Buf label = {0};
	buf_printf(&label, "%s%s", model_names[pricing->kind], pricing->as_unbuilt ? ", unbuilt" : "");
	for (size_t part = 0; part < PART_COUNT; part++)
		if (pricing->omitted[part])
			buf_printf(&label, ", no %s", part_names[part]);
	Scores scores = {.label = buf_str(&label), .upstream_counts = build_count_upstream(build)};
	scores.model = filter_column(filter, STR("model"));
	scores.measured = filter_column(filter, STR("measured_ms"));
	scores.error = filter_column(filter, STR("error_ms"));
	scores.miss = filter_column(filter, STR("miss_ms"));
	scores.upstream = filter_column(filter, STR("upstream"));
	scores.cgus = filter_column(filter, STR("cgus"));
	return scores;
}

/* PRICED is null for a unit that keeps its measured cost, and so has no score. */
static void
set_scores(Filter *filter, const Scores *scores, Id id, const Unit *measured, const Unit *priced)
{
	bool scored = priced && measured->cost != UNKNOWN;
	filter_set(filter, scores->model, scores->label);
	filter_set_time(filter, scores->measured, scored ? measured->cost : UNKNOWN);
	filter_set_time(filter, scores->error, scored ? priced->cost - measured->cost : UNKNOWN);
	filter_set_time(filter, scores->miss, scored ? llabs(priced->cost - measured->cost) : UNKNOWN);
	filter_set_count(filter, scores->upstream, scores->upstream_counts[id]);
	filter_set_count(filter, scores->cgus, (int64_t)measured->codegen.count);
}

int
main(int argc, char **argv)
{
	cli_start(argc, argv, usage);
	Pricing pricing = read_options();
	Table units = table_load(one_path(cli_operand("UNITS")), "unit");
	Build measured = units_read_untimed(&units);
	Code *code = code_read(table_open(cli_inputs(), SYMBOL_COLUMNS), &measured, &units);
	if (pricing.held_out && !pricing.as_unbuilt)
		code_add_totals(code, &measured);
	if (pricing.jobs == UNLIMITED && pricing.kind == MODEL_DEFAULT)
		pricing.jobs = recorded_jobs(&measured);
	Build build = build_copy(&measured);
	price_build(&build, code, &pricing);

	Filter filter = filter_open(units.header);
	TimeColumns times = units_time_columns(&filter, units.header);
	Scores scores = pricing.held_out ? score_columns(&filter, &build, &pricing) : (Scores){0};
	filter_put_header(&filter);
	for (Id id = 0; id < build.units.count; id++) {
		const Unit *priced = code[id].listed ? &build.units.items[id] : NULL;
		filter_begin(&filter, &units.rows.items[id]);
		if (priced)
			units_set_times(&filter, &times, priced);
		if (pricing.held_out)
			set_scores(&filter, &scores, id, &measured.units.items[id], priced);
		filter_put(&filter);
	}
	filter_close(&filter);
	return 0;
}
