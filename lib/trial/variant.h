/* The workspace with some changes, and the units that cargo would build for it. */
#ifndef TRIAL_VARIANT_H
#define TRIAL_VARIANT_H

#include "predict/schedule/build.h"
#include "read/cargo/units.h"
#include "record/lab.h"

/* How alike two units are. Each level has all that the one before has. */
typedef enum {
	SAME_NAME,     /* the same target of a package, in any version */
	SAME_CODE,     /* and the same version, platform and features */
	SAME_SETTINGS, /* and the same profile */
	SAME_UPSTREAM, /* and so are all its dependencies: cargo would not compile it again */
	LIKENESS_COUNT
} Likeness;

typedef struct {
	ChangeStack stack;
	CargoBuild plan;
	Build build;                    /* with the plan's ids; it has times once it is priced */
	uint64_t *keys[LIKENESS_COUNT]; /* by unit: equal for units that are so alike */
	/* The rest is private. */
	Interner known;
	IdList unit_of_key;
} Variant;

/* What COMMAND would build with STACK, which is in place. Null if cargo refuses. */
Variant *variant_plan(const Lab *lab, ChangeStack stack, const CargoCommand *command);

/*
 * Tells that some units differ in a way that a unit graph does not show, as in their sources or
 * flags. MARK stands for that way. IS_CHANGED is by unit, or null for all.
 */
void variant_mark(Variant *variant, const bool *is_changed, uint64_t mark);

/* A unit of VARIANT that is so alike to UNIT of OTHER; else NO_ID. */
Id variant_find(const Variant *variant, const Variant *other, Id unit, Likeness likeness);

/* Whether each unit of VARIANT has its like in OTHER. */
bool variant_is_within(const Variant *variant, const Variant *other, Likeness likeness);

/* Whether AFTER only lacks dependencies: each that it keeps has the same code as in BEFORE. */
bool variant_only_drops(const Variant *before, const Variant *after);

/* Appends a line for the packages that AFTER no longer builds, and one for features that it lacks.
 */
void variant_describe_losses(Buf *out, const Variant *before, const Variant *after);

#endif
