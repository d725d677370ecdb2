/* The source files of a unit that is split, searched as text. */
#ifndef SPLIT_TEXTS_H
#define SPLIT_TEXTS_H

#include "analyse/split/plan.h"

typedef struct {
	Str name;
	Str text; /* empty if it could not be read */
	Id part;  /* of its first symbol, or else of the module around it */
	bool is_divided;
} Text;

typedef struct {
	Interner names;
	VEC(Text) files;
	Str *members; /* by symbol of the unit: an impl's, with spaces between */
} Texts;

/*
 * The folder that has the sources of PLAN's split crates as they were recorded: NAMED, or else the
 * recording's own. Null, after a warning, if they have changed or are not to be found.
 */
const char *unchanged_workspace(const Plan *plan, const char *named);

/* With a null WORKSPACE, or sources that are not there, all texts are empty. */
Texts texts_read(const Plan *plan, Id unit, const char *workspace);

const Text *text_of(const Texts *texts, const Symbol *symbol);

/* The first place in TEXT, from FROM on, where WORD stands as a whole word; or null. */
const char *find_word(Str text, const char *from, Str word);

/* What precedes the word at AT in TEXT within its item: visibility and keywords. */
Str words_before(Str text, const char *at);

#endif
