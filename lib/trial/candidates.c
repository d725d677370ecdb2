#include "trial/candidates.h"

#include <stdlib.h>

#include "base/intern.h"
#include "record/lab.h"

static bool
is_separable(EditKind kind)
{
	return kind == EDIT_REMOVE || kind == EDIT_FEATURE_OFF;
}

static void
add_edit(Candidate *candidate, const Row *row)
{
	Edit edit = {(EditKind)row_choice(row, column_of(row, "edit"), edit_names, EDIT_KIND_COUNT),
	             text_in(row, "package"), text_in(row, "key"), text_in(row, "value")};
	if (!edit.key.len && edit.kind != EDIT_FLAG && edit.kind != EDIT_MERGE_TESTS)
		row_refuse(row, column_of(row, "edit"), "needs a key");
	Recipe *recipe = &candidate->recipe;
	for (const Edit *old = recipe->edits.items; old < recipe->edits.items + recipe->edits.count;
	     old++)
		if (old->kind == edit.kind && str_equal(old->package, edit.package) &&
		    str_equal(old->key, edit.key) && str_equal(old->value, edit.value))
			return;
	if (!recipe->edits.count || is_separable(edit.kind) ||
	    is_separable(VEC_LAST(recipe->edits).kind))
		VEC_PUSH(candidate->pieces, (EditGroup){.first = recipe->edits.count});
	VEC_PUSH(recipe->edits, edit);
	VEC_LAST(candidate->pieces).count++;
}

static void
take_text(const char **text, const Row *row, const char *column)
{
	if (text_in(row, column).len)
		*text = text_in(row, column).ptr;
}

/* Only a remedy that says so is safe. */
static void
add_row(Candidate *candidate, const Row *row)
{
	static const char *const risks[] = {"safe", "review"};
	Recipe *recipe = &candidate->recipe;
	take_text(&recipe->patch, row, "patch");
	take_text(&recipe->subject, row, "subject");
	take_text(&recipe->caveat, row, "caveat");
	take_text(&recipe->trial, row, "trial");
	if (text_in(row, "risk").len)
		recipe->needs_review = row_choice(row, column_of(row, "risk"), risks, COUNT_OF(risks));
	if (text_in(row, "estimate_ms").len)
		candidate->estimate = row_millionths(row, column_of(row, "estimate_ms"));
	if (text_in(row, "edit").len)
		add_edit(candidate, row);
}

static bool
share_trial(const Candidate *a, const Candidate *b)
{
	return a == b || (*a->recipe.trial && strcmp(a->recipe.trial, b->recipe.trial) == 0 &&
	                  a->recipe.needs_review == b->recipe.needs_review);
}

/* Moves those of FOUND with that risk to ORDERED. What has moved has no pieces left in FOUND. */
static void
add_by_trial(Candidates *ordered, Candidates found, bool needs_review)
{
	Candidate *end = found.items + found.count;
	for (Candidate *first = found.items; first < end; first++)
		for (Candidate *other = first; other < end && first->recipe.needs_review == needs_review;
		     other++) {
			if (!other->pieces.count || !share_trial(first, other))
				continue;
			ordered->items[ordered->count++] = *other;
			other->pieces.count = 0;
		}
}

Candidates
candidates_read(const Table *remedies)
{
	VEC(Candidate) found = {0};
	Interner names = {0};
	Buf key = {0};
	for (const Row *row = remedies->rows.items; row < remedies->rows.items + remedies->rows.count;
	     row++) {
		Str remedy = row_name(row, column_of(row, "remedy"));
		Str advice = text_in(row, "advice").len ? text_in(row, "advice") : remedy;
		Id id = intern(&names, key_of_pair(&key, remedy, advice));
		if (id >= found.count)
			VEC_PUSH(found, (Candidate){remedy,
			                            advice,
			                            {remedy.ptr, advice.ptr, "", "", .needs_review = true},
			                            .estimate = UNKNOWN});
		add_row(&found.items[id], row);
	}
	free(key.ptr);
	intern_free(&names);
	Candidates ordered = {xcalloc(found.count, sizeof(Candidate)), 0};
	add_by_trial(&ordered, (Candidates){found.items, found.count}, false);
	add_by_trial(&ordered, (Candidates){found.items, found.count}, true);
	free(found.items);
	return ordered;
}

Candidates
candidates_next_trial(Candidates *rest)
{
	Candidates trial = {rest->items, 0};
	while (trial.count < rest->count && share_trial(rest->items, &rest->items[trial.count]))
		trial.count++;
	*rest = (Candidates){rest->items + trial.count, rest->count - trial.count};
	return trial;
}

bool
candidate_stands(const Candidate *candidate)
{
	for (size_t i = 0; i < candidate->pieces.count; i++)
		if (!candidate->pieces.items[i].objection)
			return true;
	return false;
}

const char *
piece_title(const Candidate *candidate, const EditGroup *piece)
{
	Edit edit = candidate->recipe.edits.items[piece->first];
	if (edit.kind == EDIT_REMOVE)
		return format_text("Remove %.*s from %.*s", STR_ARG(edit.key), STR_ARG(edit.package));
	if (edit.kind == EDIT_FEATURE_OFF)
		return format_text("Turn off %.*s/%.*s", STR_ARG(edit.key), STR_ARG(edit.value));
	return candidate->recipe.subject;
}

void
piece_drop(const Candidate *candidate, EditGroup *piece, const char *objection)
{
	piece->objection = objection;
	lab_say("Dropped", "%s: %s", piece_title(candidate, piece), objection);
}

void
candidate_drop(Candidate *candidate, const char *objection)
{
	if (candidate_stands(candidate))
		lab_say("Dropped", "%s: %s", candidate->recipe.subject, objection);
	for (size_t i = 0; i < candidate->pieces.count; i++)
		if (!candidate->pieces.items[i].objection)
			candidate->pieces.items[i].objection = objection;
}

bool
candidates_edit(Candidates candidates, unsigned kinds)
{
	for (const Candidate *candidate = candidates.items;
	     candidate < candidates.items + candidates.count; candidate++)
		for (size_t i = 0; i < candidate->recipe.edits.count; i++)
			if (kinds & KIND_BIT(candidate->recipe.edits.items[i].kind))
				return true;
	return false;
}
