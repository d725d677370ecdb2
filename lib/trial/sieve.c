#include "trial/sieve.h"

#include <stdlib.h>

typedef struct {
	const Candidate *candidate;
	EditGroup *piece;
} Suspect;

typedef VEC(Suspect) Suspects;

static void
list_standing(Suspects *suspects, Candidates trial)
{
	suspects->count = 0;
	for (Candidate *candidate = trial.items; candidate < trial.items + trial.count; candidate++)
		for (size_t i = 0; i < candidate->pieces.count; i++)
			if (!candidate->pieces.items[i].objection)
				VEC_PUSH(*suspects, (Suspect){candidate, &candidate->pieces.items[i]});
}

static const char *
judge_first(Prover *prover, Candidates trial, Judge *judge, size_t count)
{
	prover->messages = STR("");
	Patch patch = prover_patch(prover, trial, count);
	return patch.objection || !patch.diff.len ? patch.objection : judge(prover, trial, patch);
}

/* rustc names the feature that gates a missing item, and a crate that it cannot find. */
static const char *
accusation(Str messages, Edit edit)
{
	Str errors = str_after(messages, STR("error"));
	const char *gate = format_text("gated behind the `%.*s` feature", STR_ARG(edit.value));
	const char *crate = format_text("crate `%.*s`", STR_ARG(edit.key));
	if (edit.kind == EDIT_FEATURE_OFF && str_find(errors, str_from(gate)))
		return "the code uses what it gates";
	if (edit.kind == EDIT_FEATURE_OFF &&
	    str_find(errors, str_from(format_text("`%.*s::", STR_ARG(edit.value)))))
		return "the code needs the traits that it implements";
	if (edit.kind == EDIT_REMOVE && str_find(errors, str_from(crate)))
		return "code for other targets or features uses it";
	return NULL;
}

static bool
drop_accused(Suspects suspects, Str messages)
{
	bool has_dropped = false;
	for (const Suspect *suspect = suspects.items; suspect < suspects.items + suspects.count;
	     suspect++) {
		const char *objection =
		    accusation(messages, suspect->candidate->recipe.edits.items[suspect->piece->first]);
		if (objection)
			piece_drop(suspect->candidate, suspect->piece, objection);
		has_dropped |= objection != NULL;
	}
	return has_dropped;
}

/* The first PASSING pieces pass and all fail, so halving finds the first that fails. Returns its
 * place. */
static size_t
drop_first_failing(Prover *prover, Candidates trial, Judge *judge, Suspects suspects,
                   size_t passing, const char *objection)
{
	for (size_t failing = suspects.count; failing - passing > 1;) {
		size_t middle = (passing + failing) / 2;
		const char *found = judge_first(prover, trial, judge, middle);
		*(found ? &failing : &passing) = middle;
		objection = found ? found : objection;
	}
	piece_drop(suspects.items[passing].candidate, suspects.items[passing].piece, objection);
	return passing;
}

bool
sieve(Prover *prover, Candidates trial, Judge *judge)
{
	Suspects suspects = {0};
	for (size_t passing = 0, round = 0;; round++) {
		bool gives_up = round && prover_gives_up(prover, trial);
		const char *objection = gives_up ? NULL : judge_first(prover, trial, judge, SIZE_MAX);
		list_standing(&suspects, trial);
		if (!objection || !suspects.count)
			break;
		if (drop_accused(suspects, prover->messages))
			passing = 0;
		else
			passing = drop_first_failing(prover, trial, judge, suspects,
			                             MIN(passing, suspects.count - 1), objection);
	}
	free(suspects.items);
	return suspects.count > 0;
}
