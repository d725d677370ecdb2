#include "trial/judges.h"

#include <stdlib.h>

static CargoCommand
check_command(const Prover *prover, CheckKind kind)
{
	const Lab *lab = prover->rig->lab;
	CargoCommand command = lab_sibling(lab, kind == CHECK_TESTS ? "test" : "check");
	WORDS_ADD(&command.after, "--workspace");
	if (kind == CHECK_TESTS)
		WORDS_ADD(&command.after, "--no-fail-fast");
	else
		WORDS_ADD(&command.after, "--all-targets", "--keep-going",
		          kind == CHECK_ALL_FEATURES ? "--all-features" : NULL);
	if (words_have(lab->command.after, "--ignore-rust-version"))
		WORDS_ADD(&command.after, "--ignore-rust-version");
	Words targets = option_values(lab->command.after, "--target");
	for (size_t i = 0; i < targets.count; i++)
		WORDS_ADD(&command.after, "--target", targets.items[i]);
	if (prover->rig->setup.jobs)
		WORDS_ADD(&command.after, format_text("--jobs=%u", prover->rig->setup.jobs));
	return command;
}

/* A line for each target that cargo could not build; the count of its errors is left out. */
static Str
failed_targets(const Lab *lab)
{
	Buf failures = {0};
	for (Str rest = lab_messages(lab); rest.len;) {
		Str line = str_cut(&rest, '\n');
		const char *count = str_find(line, STR(" due to "));
		if (str_starts(line, STR("error: could not compile")) ||
		    str_starts(line, STR("error: failed to")))
			buf_printf(&failures, "%.*s\n", STR_ARG(count ? str_between(line.ptr, count) : line));
	}
	if (!failures.len)
		buf_printf(&failures, "%s\n", lab_failure(lab));
	return buf_str(&failures);
}

/* A program's summary reads: test result: ok. 3 passed; 0 failed; ... */
static Str
test_results(const Lab *lab)
{
	int64_t totals[2] = {0};
	for (Str rest = lab_output(lab); rest.len;) {
		Str line = str_cut(&rest, '\n');
		line = str_eat(&line, STR("test result: ")) ? str_after(line, STR(". ")) : STR("");
		for (size_t i = 0; i < COUNT_OF(totals); i++) {
			Str part = str_trim(str_cut(&line, ';'));
			int64_t count;
			totals[i] += parse_count(str_cut(&part, ' '), &count) ? count : 0;
		}
	}
	return str_from(
	    format_text("%lld pass and %lld fail", (long long)totals[0], (long long)totals[1]));
}

/* Checks share the build's macros. Tests get a folder of their own, as they run without our
 * wrapper. */
static Str
run_check(Prover *prover, CheckKind kind)
{
	const Lab *lab = prover->rig->lab;
	CargoCommand command = check_command(prover, kind);
	if (kind != CHECK_TESTS)
		return lab_capture(lab, &command) ? STR("") : failed_targets(lab);
	lab_run(lab, command_words(&command, site_options(&lab->site, "/tests")));
	return test_results(lab);
}

/* The proved patches have passed, so they can stay in, and what is built for them is reused. */
static Str
baseline(Prover *prover, CheckKind kind)
{
	Baseline *baseline = &prover->baselines[kind];
	if (!baseline->is_known && lab_switch(prover->rig->lab, prover->proved->stack))
		*baseline = (Baseline){true, run_check(prover, kind)};
	return baseline->failures;
}

/* Keeps the compiler's messages for the sieve, before another command replaces them. */
static const char *
note_compile_failure(Prover *prover)
{
	prover->messages = lab_messages(prover->rig->lab);
	return format_text("it does not compile: %s", lab_failure(prover->rig->lab));
}

/* What failed before any patch may fail still. To find that out costs a check, so it comes last. */
static const char *
judge_check(Prover *prover, CheckKind kind)
{
	lab_say("Checking", "all targets, with %s features", kind == CHECK_DEFAULT ? "default" : "all");
	Str failures = run_check(prover, kind);
	if (!failures.len)
		return NULL;
	const char *objection = note_compile_failure(prover);
	while (failures.len)
		if (!str_find(baseline(prover, kind), str_cut(&failures, '\n')))
			return objection;
	return NULL;
}

static const char *
judge_default_features(Prover *prover, Candidates trial, Patch patch)
{
	(void)trial, (void)patch;
	return judge_check(prover, CHECK_DEFAULT);
}

static const char *
judge_all_features(Prover *prover, Candidates trial, Patch patch)
{
	(void)trial, (void)patch;
	return judge_check(prover, CHECK_ALL_FEATURES);
}

static const char *
judge_tests(Prover *prover, Candidates trial, Patch patch)
{
	(void)trial;
	lab_say("Testing", "the workspace");
	Str before = baseline(prover, CHECK_TESTS);
	lab_switch(prover->rig->lab, patch.stack);
	Str after = run_check(prover, CHECK_TESTS);
	return str_equal(before, after)
	           ? NULL
	           : format_text("of the tests, %s, where %s without it", after.ptr, before.ptr);
}

static const char *
judge_build(Prover *prover, Candidates trial, Patch patch)
{
	lab_say("Building", "what it changes");
	Variant *after = prover_plan(prover, trial, patch);
	if (after && rig_build(prover->rig, prover->proved, after, prover_method(trial)))
		return NULL;
	return note_compile_failure(prover);
}

static bool
only_drops(Prover *prover, Patch patch, const CargoCommand *command)
{
	Lab *lab = prover->rig->lab;
	lab_switch(lab, prover->proved->stack);
	const Variant *before = variant_plan(lab, prover->proved->stack, command);
	lab_switch(lab, patch.stack);
	const Variant *after = variant_plan(lab, patch.stack, command);
	return !before || (after && variant_only_drops(before, after));
}

/* A dependency that is never loaded may still turn on a feature, also in a build of its member
 * alone. */
static const char *
judge_same_program(Prover *prover, Candidates trial, Patch patch)
{
	const Lab *lab = prover->rig->lab;
	bool is_same = only_drops(prover, patch, &lab->command);
	for (size_t i = 0; i < 2 * trial.count && is_same; i++) {
		Str package = trial.items[i / 2].recipe.edits.items[0].package;
		CargoCommand alone = lab_sibling(lab, "build");
		WORDS_ADD(&alone.after, format_text("--package=%.*s", STR_ARG(package)),
		          i % 2 ? "--all-features" : NULL);
		is_same = only_drops(prover, patch, &alone);
	}
	return is_same ? NULL
	               : "it would change the features of what stays, and so perhaps the program";
}

static bool
has_features(const Lab *lab)
{
	for (const Json *member = json_elements(json_need(lab->site.metadata, "packages")); member;
	     member = member->next)
		if (json_need(member, "features")->first)
			return true;
	return false;
}

/* The settings of a profile cannot fail a check where the build passes. */
Judge *const *
judges_for(const Prover *prover, Candidates trial)
{
	VEC(Judge *) judges = {0};
	bool needs_checks = candidates_edit(trial, ~PROFILE_EDITS);
	if (!trial.items[0].recipe.needs_review && needs_checks)
		VEC_PUSH(judges, judge_same_program);
	if (needs_checks)
		VEC_PUSH(judges, judge_default_features);
	if (needs_checks && has_features(prover->rig->lab))
		VEC_PUSH(judges, judge_all_features);
	VEC_PUSH(judges, judge_build);
	if (prover->runs_tests)
		VEC_PUSH(judges, judge_tests);
	VEC_PUSH(judges, NULL);
	return judges.items;
}
