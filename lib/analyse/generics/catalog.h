/*
 * Every function that a recording's units compiled, and the definition that each comes from. Of a
 * crate's own code that is not generic, only the sums are kept.
 */
#ifndef GENERICS_CATALOG_H
#define GENERICS_CATALOG_H

#include "analyse/generics/qualify.h"
#include "predict/model/model.h"
#include "read/rust/mono_name.h"

/* One item in one unit, in however many CGUs. */
typedef struct {
	Str item; /* as its unit spells it */
	Nanos backend, measured;
	Id unit, definition;
	Id symbol, cause; /* in the codebase; NO_ID for none, or the crate itself */
	Id crates;        /* the list of those that it names, in the catalog's crate_lists */
	Id needed_by;    /* the symbol that it is charged to, or the nearest of several; may be NO_ID */
	Id caller, call; /* definitions: the own function, and what that calls on the way; or NO_ID */
	uint8_t linkage;
	bool is_shared;
	bool is_called; /* by the crate's own code, and not only by other generics */
} Instance;

enum { LINKAGE_UNKNOWN, LINKAGE_PRIVATE, LINKAGE_EXPORTED };

/* A function that comes with far more data than its source has. */
typedef struct {
	Id symbol;
	int64_t bytes;
	Nanos backend;
} BulkyCode;

typedef struct {
	Str name;        /* in the common spelling */
	Id home;         /* the recorded unit that defines it, or NO_ID */
	bool is_generic; /* some instance has types or constants for arguments */
	size_t count;    /* of instances, not counting the closures in them */
	size_t unit_count;
	Nanos backend, measured;
} Definition;

typedef struct Catalog {
	Recording *recording;
	Qualifier qualifier;
	VEC(Instance) instances;
	VEC(Definition) definitions;
	Graph instances_of; /* by definition */
	Nanos *plain;       /* by symbol: the backend time of its own code, if not generic or bulky */
	Nanos backend, measured; /* of everything */
	VEC(BulkyCode) bulky;
	bool *has_deep_types; /* by unit: rustc could not print them, or they are most of its backend */
	Interner crate_lists;
	const Model *model; /* of the units' times; null until it is needed */
} Catalog;

/* Empty if the recording has no mono.tsv. */
Catalog *catalog_of(Recording *recording);

/* Whether its name is longer than any type that a person writes, or was even cut. */
static inline bool
is_deep_instance(const Instance *instance)
{
	enum { DEEP_NAME = 1000, HASH_LEN = 21 };
	Str item = instance->item;
	return item.len > DEEP_NAME ||
	       (item.len > HASH_LEN && str_starts(str_skip(item, item.len - HASH_LEN), STR("<...")));
}

/* Appends its item in the common spelling, as qualify does. */
void add_common_name(Catalog *catalog, const Instance *instance, Buf *out, IdList *mentioned);

#endif
