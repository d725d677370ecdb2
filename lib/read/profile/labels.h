/*
 * What rustc's labels and event kinds mean. Everything that hangs on such a name is in the table in
 * labels.c; a label that is not there takes its meaning from the event around it.
 */
#ifndef PROFILE_LABELS_H
#define PROFILE_LABELS_H

#include <stdint.h>

#include "base/str.h"

typedef enum {
	PHASE_INHERITED,
	PHASE_FRONTEND,
	PHASE_METADATA,
	PHASE_BACKEND,
	PHASE_LINK,
	PHASE_OVERHEAD,
	PHASE_PROFILER,
	PHASE_WAIT,
	PHASE_COUNT
} Phase;

extern const char *const PHASE_NAMES[PHASE_COUNT];

/* The compiler's frontend work, in the words of its users. */
typedef enum {
	TASK_INHERITED,
	TASK_MACROS,
	TASK_NAMES,
	TASK_ITEMS,
	TASK_TYPES,
	TASK_TRAITS,
	TASK_BORROWS,
	TASK_MIR,
	TASK_CONSTANTS,
	TASK_LINTS,
	TASK_INSTANCES,
	TASK_COUNT
} Task;

extern const char *const TASK_TEXTS[TASK_COUNT];

typedef enum {
	/* Kinds of event. */
	IS_QUERY = 1 << 0, /* of a label: an activity that is always within a query */
	IS_LLVM_PASS = 1 << 1,
	/* What the argument is. */
	KEY_IS_LOCAL = 1 << 2,  /* always an item of the crate being compiled */
	KEY_IS_MODULE = 1 << 3, /* one of its modules */
	KEY_IS_CGU = 1 << 4,
	KEY_IS_MACRO = 1 << 5,
	KEY_IS_PROOF = 1 << 6, /* a predicate for the trait solver */
	/* What the work is. */
	COMPARES_IMPLS = 1 << 7, /* crate-wide, unless its key is the crate's own trait */
	PRINTS_MONO_ITEMS = 1 << 8,
	WALKS_INSTANCES = 1 << 9,
	VISITS_INSTANCE = 1 << 10,
	LOWERS_CGU = 1 << 11,
	OPTIMIZES_CGU = 1 << 12,
	RUNS_LTO = 1 << 13,
	/* What running it says of its key. */
	DEFINES_FUNCTION = 1 << 14,
	DEFINES_DATA_TYPE = 1 << 15,
	DEFINES_TRAIT = 1 << 16,
	DEFINES_STATIC = 1 << 17,
	DEFINES_BODY = 1 << 18,
	DEFINES_TYPE = 1 << 19,
	DEFINING_ROLES = DEFINES_FUNCTION | DEFINES_DATA_TYPE | DEFINES_TRAIT | DEFINES_STATIC |
	                 DEFINES_BODY | DEFINES_TYPE,
	/* What shows an impl's header. */
	CHECKS_ITEM = 1 << 20,
	CHECKS_TRAIT_IMPLS = 1 << 21,
	CHECKS_ORPHAN_RULE = 1 << 22,
	ASSUMES_TYPE = 1 << 23,
	/* What shows references. An item needs whatever these three ask about on its behalf. */
	READS_SIGNATURE = 1 << 24,
	INFERS_TYPES = 1 << 25,
	CHECKS_TYPED_CODE = 1 << 26, /* with every type known, so it meets only the impls in use */
	SELECTS_IMPLS = 1 << 27,
	CONFIRMS_IMPL = 1 << 28, /* asked of an impl only once it has matched */
	/* Activities and LLVM's passes. */
	NAMES_BODY = 1 << 29,     /* its argument is the DefId of a body, even without query keys */
	MANAGES_PASSES = 1 << 30, /* it does next to nothing but run other passes */
} Role;

/* It runs once for each other crate, in the order of their numbers. An enum has no room for it. */
#define NUMBERS_CRATE (1U << 31)

typedef struct {
	uint32_t roles;
	uint8_t phase;       /* of its self time */
	uint8_t inner_phase; /* of what it encloses */
	uint8_t task;
} Meaning;

Meaning label_meaning(Str label);

#endif
