#include "trial/prover.h"

#include "analyse/remedy/price.h"
#include "base/file.h"
#include "base/text/human.h"
#include "patch/edits.h"
#include "record/process.h"

/* Without -b, a trial that may save so much of the build runs even past the usual time. */
enum { URGENT_PERCENT = 10 };

/* Returns false if the piece was dropped after some of its edits were made. */
static bool
make_piece(Draft *draft, const Candidate *candidate, EditGroup *piece)
{
	for (size_t i = piece->first; i < piece->first + piece->count; i++) {
		const char *objection = make_edit(draft, candidate->recipe.edits.items[i]);
		if (objection) {
			piece_drop(candidate, piece, objection);
			return i == piece->first;
		}
	}
	return true;
}

static bool
make_pieces(Draft *draft, Candidates candidates, size_t count)
{
	for (Candidate *candidate = candidates.items; candidate < candidates.items + candidates.count;
	     candidate++)
		for (size_t i = 0; i < candidate->pieces.count && count; i++) {
			EditGroup *piece = &candidate->pieces.items[i];
			if (!piece->objection && !make_piece(draft, candidate, piece))
				return false;
			count -= !piece->objection;
		}
	return true;
}

Patch
prover_patch(Prover *prover, Candidates candidates, size_t count)
{
	Lab *lab = prover->rig->lab;
	Patch patch = {.stack = prover->proved->stack};
	lab_switch(lab, patch.stack);
	const Draft blank = {lab, &prover->proved->plan, .has_lock = prover->has_lock};
	Draft draft = blank;
	for (; !make_pieces(&draft, candidates, count); draft = blank)
		draft_close(&draft, &patch.diff);
	patch.objection = finish_edits(&draft, &patch.diff);
	patch.notes = buf_str(&draft.notes);
	if (patch.objection || !patch.diff.len)
		return patch;
	const char *path = format_text("%s/draft-%zu.patch", lab->site.work, prover->drafts++);
	file_save(path, patch.diff);
	patch.stack = stack_with(patch.stack, path);
	if (!lab_switch(lab, patch.stack))
		patch.objection = format_text("its patch does not apply: %s", lab_failure(lab));
	return patch;
}

Variant *
prover_plan(const Prover *prover, Candidates candidates, Patch patch)
{
	const Lab *lab = prover->rig->lab;
	Variant *variant = variant_plan(lab, patch.stack, &lab->command);
	bool adds_flags = patch.diff.len && candidates_edit(candidates, CONFIG_EDITS);
	if (variant)
		variant_mark(variant, NULL, prover->flags + (adds_flags ? hash_bytes(patch.diff) : 0));
	return variant;
}

bool
prover_has_time(const Prover *prover, Nanos work)
{
	bool has_patches = prover->proved != prover->rig->original;
	Nanos last = has_patches ? prover->wall + rig_wall(prover->rig, prover->proved) : 0;
	return clock_now() + work + last <= prover->deadline;
}

/* Each piece is taken to bring an equal part of its candidate's estimate. */
static Nanos
standing_estimate(Candidates trial)
{
	Nanos estimate = 0;
	for (const Candidate *candidate = trial.items; candidate < trial.items + trial.count;
	     candidate++) {
		Nanos whole = candidate->estimate == UNKNOWN ? MAX_BUILD_TIME : MAX(candidate->estimate, 0);
		for (size_t i = 0; i < candidate->pieces.count; i++)
			estimate +=
			    candidate->pieces.items[i].objection ? 0 : whole / (Nanos)candidate->pieces.count;
	}
	return estimate;
}

bool
prover_gives_up(const Prover *prover, Candidates trial)
{
	Nanos estimate = standing_estimate(trial);
	const char *reason = NULL;
	if (estimate < least_saving(prover->wall) / 2)
		reason = format_text("about %s is at stake, which is not worth a trial",
		                     duration_text(estimate));
	else if (!prover_has_time(prover, prover->wall / 2) &&
	         (prover->is_bounded || estimate < prover->wall / 100 * URGENT_PERCENT))
		reason = "there was no time left; give more with -b";
	for (size_t i = 0; reason && i < trial.count; i++)
		candidate_drop(&trial.items[i], reason);
	return reason != NULL;
}

static bool
changes_frontends(const Candidate *candidate)
{
	for (size_t i = 0; i < candidate->recipe.edits.count; i++) {
		Edit edit = candidate->recipe.edits.items[i];
		bool is_for_linker = edit.kind == EDIT_FLAG && str_starts(edit.value, STR("Clink"));
		if (KIND_BIT(edit.kind) & CONFIG_EDITS ? !is_for_linker
		                                       : str_ends(edit.key, STR("opt-level")))
			return true;
	}
	return false;
}

/* Patches can share a build only if each is judged by the units that it changes itself. */
Method
prover_method(Candidates trial)
{
	Method method = {*trial.items[0].recipe.trial ? SAME_SETTINGS : SAME_UPSTREAM,
	                 .is_gauged = true};
	for (size_t i = 0; i < trial.count; i++)
		method.is_gauged &= !changes_frontends(&trial.items[i]);
	return method;
}
