#include "analyse/inline/report.h"

#include <stdlib.h>

#include "analyse/inline/callees.h"
#include "read/ir/reader.h"

#define SITE_COLUMNS \
	"caller,callee,caller_name,callee_name,context,loop_depth,cost,call_savings," \
	"argument_savings,constant_savings,dead_savings,penalty,net_cost,threshold,verdict,reason," \
	"llvm_verdict,llvm_cost,llvm_threshold,position"

/* Of the sites whose callee has a body. */
typedef struct {
	int64_t sites, judged, agreed, inlined;
} Agreement;

typedef struct {
	InlineRequest *request;
	Output *out;
	Callees callees;
	Agreement agreement;
} Report;

/* One module's results, each by site. */
typedef struct {
	Survey survey;
	Observation *observed;
	InlineEstimate estimate, other; /* the second is {0} without another threshold */
} Results;

static void
put_decision(TableWriter *row, const Decision *decision)
{
	const int64_t figures[] = {decision->cost,
	                           decision->call_savings,
	                           decision->argument_savings,
	                           decision->constant_savings,
	                           decision->dead_savings,
	                           decision->penalty,
	                           net_cost(decision),
	                           decision->threshold};
	for (size_t i = 0; i < COUNT_OF(figures); i++)
		put_count(row, decision->reason ? UNKNOWN : figures[i]);
	put_field(row, str_from(verdict_names[decision->verdict]));
	put_field(row, str_from(decision->reason ? decision->reason : "cost"));
}

static void
put_site(const Results *results, size_t index, Output *out)
{
	const Site *site = &results->survey.sites.items[index];
	const Observation *seen = &results->observed[index];
	Str caller = intern_key(&results->survey.module->symbols, site->caller);
	Str callee = intern_key(&results->survey.module->symbols, site->callee);
	TableWriter *row = output_row(out);
	put_text(row, caller);
	put_text(row, callee);
	output_name(out, caller);
	output_name(out, callee);
	put_field(row, str_from(context_names[site_context(&results->survey, site)]));
	put_count(row, site->heat.loop_depth);
	put_decision(row, &results->estimate.decisions[index]);
	put_field(row, str_from(seen->verdict < VERDICT_COUNT ? verdict_names[seen->verdict] : ""));
	put_count(row, seen->cost);
	put_count(row, seen->threshold);
	put_field(row, seen->position);
	if (results->other.decisions)
		put_field(row, str_from(verdict_names[results->other.decisions[index].verdict]));
	end_row(row);
}

static void
add_agreement(Agreement *agreement, const Results *results)
{
	const Survey *survey = &results->survey;
	for (size_t i = 0; i < survey->sites.count; i++) {
		RemarkVerdict seen = results->observed[i].verdict;
		if (survey->module->globals.items[survey->sites.items[i].callee].function == NO_ID)
			continue;
		agreement->sites++;
		if (seen == VERDICT_COUNT)
			continue;
		agreement->judged++;
		agreement->agreed += is_inlined(seen) == results->estimate.decisions[i].inlined;
		agreement->inlined += is_inlined(seen);
	}
}

/* What was inlined is LLVM's word where there is one. A change is always between two estimates. */
static void
add_callees(Callees *callees, const Results *results, OptLevel level)
{
	const Survey *survey = &results->survey;
	RemarkVerdict *known = xcalloc(survey->sites.count, sizeof *known);
	for (size_t i = 0; i < survey->sites.count; i++)
		known[i] = results->observed[i].verdict;
	InlineEstimate followed = estimate_inlining(survey, (Policy){level, UNKNOWN}, known);
	callees_add(callees, survey, &followed);
	if (results->other.decisions)
		callees_add_change(callees, survey, &results->estimate, &results->other);
	estimate_free(&followed);
	free(known);
}

static void
report_module(const Module *module, void *context)
{
	Report *report = context;
	InlineRequest *request = report->request;
	if (module->is_optimised)
		warn("%s: the IR is optimised, so the calls that were inlined are gone; "
		     "make it with -Cno-prepopulate-passes -Cpasses=name-anon-globals",
		     module->file);
	Results results = {.survey = survey_module(module, &request->weights)};
	const Survey *survey = &results.survey;
	results.observed = observations_match(&request->observations, survey);
	results.estimate = estimate_inlining(survey, (Policy){request->level, UNKNOWN}, NULL);
	if (request->other_threshold != UNKNOWN)
		results.other =
		    estimate_inlining(survey, (Policy){request->level, request->other_threshold}, NULL);

	add_agreement(&report->agreement, &results);
	if (request->kind == REPORT_CALLEES)
		add_callees(&report->callees, &results, request->level);
	for (size_t i = 0; request->kind == REPORT_SITES && i < survey->sites.count; i++)
		put_site(&results, i, report->out);

	estimate_free(&results.estimate);
	estimate_free(&results.other);
	free(results.observed);
	survey_free(&results.survey);
}

static void
write_agreement(const Agreement *agreement, Output *out)
{
	output_header(out, "sites,judged,agreement,always_yes");
	TableWriter *row = output_row(out);
	put_count(row, agreement->sites);
	put_count(row, agreement->judged);
	put_real(row, (double)agreement->agreed / (double)agreement->judged);
	put_real(row, (double)agreement->inlined / (double)agreement->judged);
	end_row(row);
}

/* Symbols hold a hash of the compiler's flags, so remarks of another build match few sites. */
static void
check_remarks(const Observations *observations, const Agreement *agreement)
{
	if (observations->by_pair.count && agreement->judged * 2 < agreement->sites)
		warn("%s: only %lld of %lld sites have a remark; make the IR and the remarks with the same "
		     "flags and -Ccodegen-units=1",
		     observations->file, (long long)agreement->judged, (long long)agreement->sites);
}

void
write_inlining(Paths inputs, InlineRequest *request, Output *out)
{
	Report report = {.request = request, .out = out};
	bool compares = request->other_threshold != UNKNOWN;
	if (request->kind == REPORT_SITES)
		output_header(out, compares ? SITE_COLUMNS ",other_verdict" : SITE_COLUMNS);
	read_modules(inputs, report_module, &report);
	check_remarks(&request->observations, &report.agreement);
	if (request->kind == REPORT_CALLEES)
		callees_write(&report.callees, request->backend_time, compares, out);
	else if (request->kind == REPORT_AGREEMENT)
		write_agreement(&report.agreement, out);
}
