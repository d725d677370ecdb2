/* The remedies that have edits, from a table of remedy-find's, and what becomes of each. */
#ifndef TRIAL_CANDIDATES_H
#define TRIAL_CANDIDATES_H

#include "analyse/remedy/edit.h"
#include "base/table/reader.h"
#include "trial/interval.h"

/* Edits that stand or fall together. Each dependency to remove or feature to drop is one. */
typedef struct {
	size_t first, count;
	const char *objection; /* null as long as it stands */
} EditGroup;

typedef struct {
	Str remedy, advice;
	Recipe recipe; /* every text is set, if only to the empty one */
	VEC(EditGroup) pieces;
	Nanos estimate; /* UNKNOWN if the table has none */
	Measurement measurement;
	/* These are set once it is proved. */
	size_t number; /* counts from 1, in the order of the patches */
	Str diff, notes;
} Candidate;

typedef struct {
	Candidate *items;
	size_t count;
} Candidates;

/* The safe ones come first, and those of one trial together. Otherwise they keep their order. */
Candidates candidates_read(const Table *remedies);

/* Removes the candidates of the first trial from *REST, and returns them. */
Candidates candidates_next_trial(Candidates *rest);

bool candidate_stands(const Candidate *candidate);
/* Gives up all of it that still stands, and says so. */
void candidate_drop(Candidate *candidate, const char *objection);
void piece_drop(const Candidate *candidate, EditGroup *piece, const char *objection);

/* What the piece would do, as a line for the user. */
const char *piece_title(const Candidate *candidate, const EditGroup *piece);

/* Whether any of them has an edit whose kind is in KINDS, which has a bit for each. */
bool candidates_edit(Candidates candidates, unsigned kinds);

#define KIND_BIT(kind) (1U << (kind))

#endif
