#include "trial/fix.h"

#include <math.h>
#include <stdlib.h>

#include "analyse/remedy/price.h"
#include "base/text/human.h"
#include "record/copy/copy.h"
#include "record/process.h"
#include "trial/fixes.h"
#include "trial/sieve.h"

/* The usual budget, in builds. In a tiny workspace cargo's own start counts, so it gets more. */
enum { USUAL_BUILDS = 6, LEAST_SECONDS = 15 };

/* A patch must save so much of the build to be worth a reader's time. */
enum { LEAST_PER_MILLE = 5, LEAST_SAVING = 50 * NANOS_PER_MS };

enum { MOST_RUNS = 3 };

typedef struct {
	Prover prover;
	FixOptions options;
	Candidates all;
	size_t patches;
	Measurement together;
} Fixer;

static const char *
unchanged(Candidate *candidate)
{
	return candidates_edit((Candidates){candidate, 1}, KIND_BIT(EDIT_UPDATE))
	           ? "no compatible release of those who ask for it has moved on"
	           : "it changes nothing in this build";
}

/* Null, with the candidate dropped, if it changes nothing or cargo refuses it. */
static Variant *
plan_alone(Prover *prover, Candidate *candidate)
{
	Candidates alone = {candidate, 1};
	if (!candidate_stands(candidate))
		return NULL;
	Patch patch = prover_patch(prover, alone, SIZE_MAX);
	Variant *after = patch.objection || !patch.diff.len ? NULL : prover_plan(prover, alone, patch);
	if (!after && patch.diff.len && !patch.objection)
		patch.objection = format_text("cargo refuses it: %s", lab_failure(prover->rig->lab));
	if (!after ||
	    (variant_is_within(after, prover->proved, SAME_SETTINGS) &&
	     variant_is_within(prover->proved, after, SAME_SETTINGS) && *candidate->recipe.trial)) {
		candidate_drop(candidate, patch.objection ? patch.objection : unchanged(candidate));
		return NULL;
	}
	Buf notes = {0};
	buf_add(&notes, patch.notes);
	variant_describe_losses(&notes, prover->proved, after);
	candidate->diff = patch.diff;
	candidate->notes = buf_str(&notes);
	return after;
}

/* The unit graph tells, without a build, whether a duplicate has gone. */
static void
preview(Prover *prover, Candidate *candidate)
{
	const Variant *after = plan_alone(prover, candidate);
	if (after && str_equal_nocase(candidate->remedy, STR("duplicate")) &&
	    after->plan.units.count >= prover->proved->plan.units.count)
		candidate_drop(candidate, "cargo would still build as many units");
}

static Nanos
least_worthwhile(const Fixer *fixer)
{
	return MAX(LEAST_SAVING, fixer->prover.wall / 1000 * LEAST_PER_MILLE);
}

/* Only a saving that would matter, and is not yet sure, is worth more builds. */
static void
weigh(Fixer *fixer, Candidate *candidate, Variant *after, Method method)
{
	Rig *rig = fixer->prover.rig;
	Variant *before = fixer->prover.proved;
	Measurement *measurement = &candidate->measurement;
	rig_compare(rig, before, after, method, measurement);
	while (measurement->low <= 0 && measurement->saves >= least_saving(fixer->prover.wall) &&
	       measurement->runs < MOST_RUNS &&
	       prover_has_time(&fixer->prover, measurement->before + measurement->after)) {
		lab_say("Repeating", "%s", candidate->recipe.subject);
		if (!rig_retime(rig, before, after, method) || !rig_retime(rig, after, before, method))
			break;
		rig_compare(rig, before, after, method, measurement);
	}
}

static const char *
describe_shortfall(const Measurement *measurement)
{
	if (measurement->high < 0)
		return format_text("it makes the build %s slower", duration_text(-measurement->saves));
	if (measurement->low > 0)
		return format_text("it saves only %s", duration_text(measurement->saves));
	return format_text("no saving can be told from the noise: %s, give or take %s",
	                   duration_text(measurement->saves),
	                   duration_text(measurement->high - measurement->saves));
}

/* The trial's build has timed the units of all its candidates. */
static void
settle(Fixer *fixer, Candidate *candidate, Method method)
{
	Prover *prover = &fixer->prover;
	Variant *after = plan_alone(prover, candidate);
	if (!after)
		return;
	weigh(fixer, candidate, after, method);
	const Measurement *measurement = &candidate->measurement;
	if (measurement->low <= 0 || measurement->saves < least_worthwhile(fixer)) {
		candidate_drop(candidate, describe_shortfall(measurement));
		return;
	}
	prover->flags +=
	    candidates_edit((Candidates){candidate, 1}, CONFIG_EDITS) ? hash_bytes(candidate->diff) : 0;
	prover->proved = after;
	candidate->number = ++fixer->patches;
	lab_say("Proved", "%s: it saves %s", candidate->recipe.subject,
	        duration_text(measurement->saves));
	publish_fixes(prover->rig->lab, fixer->options.place, fixer->all, &fixer->together);
}

static void
run_trial(Fixer *fixer, Candidates trial)
{
	if (prover_gives_up(&fixer->prover, trial))
		return;
	for (size_t i = 0; i < trial.count; i++) {
		lab_say("Trying", "%s", trial.items[i].advice.ptr);
		preview(&fixer->prover, &trial.items[i]);
	}
	if (prover_gives_up(&fixer->prover, trial))
		return;
	for (Judge *const *judge = judges_for(&fixer->prover, trial); *judge; judge++)
		if (!sieve(&fixer->prover, trial, *judge))
			return;
	for (size_t i = 0; i < trial.count; i++)
		settle(fixer, &trial.items[i], prover_method(trial));
}

/* Whole builds by cargo alone. Another pair follows only while the gain is in doubt. */
static void
compare_together(Fixer *fixer)
{
	Rig *rig = fixer->prover.rig;
	Measurement *together = &fixer->together;
	while (together->low <= 0 && together->runs < MOST_RUNS &&
	       (prover_has_time(&fixer->prover, 0) || (!together->runs && !fixer->prover.is_bounded))) {
		lab_say("Comparing", "clean builds without the patches and with them all");
		Nanos before = rig_plain_build(rig, (ChangeStack){0});
		Nanos after =
		    before == UNKNOWN ? UNKNOWN : rig_plain_build(rig, fixer->prover.proved->stack);
		if (after == UNKNOWN)
			die("a clean build %s the patches failed: %s", before == UNKNOWN ? "without" : "with",
			    lab_failure(rig->lab));
		measurement_add(together, before, after, PAIR_NOISE * sqrt((double)before * (double)after));
	}
}

static bool
has_own_lock(const Lab *lab)
{
	const char *own = copy_original(lab->site.tree, str_from(lab->site.lock)).ptr;
	return own != lab->site.lock && str_equal(file_read(own), file_read(lab->site.lock));
}

void
prove_fixes(Rig *rig, Candidates all, FixOptions options)
{
	Fixer fixer = {{rig, rig->original, .has_lock = has_own_lock(rig->lab),
	                .runs_tests = options.runs_tests, .wall = rig_wall(rig, rig->original)},
	               options,
	               .all = all};
	Nanos usual = options.runs_tests ? MAX_BUILD_TIME
	                                 : MAX(USUAL_BUILDS * fixer.prover.wall,
	                                       (Nanos)LEAST_SECONDS * NANOS_PER_SECOND);
	fixer.prover.is_bounded = options.budget > 0;
	fixer.prover.deadline = clock_now() - options.spent + (options.budget ? options.budget : usual);
	for (Candidates rest = all; rest.count;)
		run_trial(&fixer, candidates_next_trial(&rest));
	if (fixer.patches)
		compare_together(&fixer);
	publish_fixes(rig->lab, options.place, all, &fixer.together);
}
