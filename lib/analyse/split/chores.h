/* What carrying out a plan leaves to be done by hand. */
#ifndef SPLIT_CHORES_H
#define SPLIT_CHORES_H

#include "analyse/split/plan.h"

typedef enum {
	CHORE_MACRO,        /* a macro_rules that another part calls */
	CHORE_PRIVATE,      /* an item or method that another part names, and that is not pub */
	CHORE_CROSSING,     /* one that another part uses, where no source shows how it is declared */
	CHORE_DEPENDENT,    /* a unit that must now depend on the part */
	CHORE_BUILD_SCRIPT, /* what it provides does not follow the code */
	CHORE_COUNT
} ChoreKind;

extern const char *const chore_names[CHORE_COUNT];

typedef struct {
	ChoreKind kind;
	Id part; /* where the subject ends up */
	Str subject, file;
} Chore;

typedef VEC(Chore) Chores;

/* WORKSPACE is the folder of the members' sources, or null if they are absent. */
Chores find_chores(const Plan *plan, const char *workspace);

#endif
