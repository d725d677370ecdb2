/*
 * A crate's modules and items, as mmprof-dump -n lists them, and the symbol that a DefPath is part
 * of.
 */
#ifndef JOIN_NAMES_H
#define JOIN_NAMES_H

#include "base/table/reader.h"
#include "read/rust/patterns.h"

/* One path can be both: a module and a function may share a name. */
typedef struct {
	bool is_module, is_item;
	Str trait; /* of an impl: a DefPath, or empty */
} NamedPath;

typedef struct {
	Str crate;
	Interner paths;
	VEC(NamedPath) entries; /* by path */
	Patterns impls;         /* under the name of each member */
	Interner functions;     /* their last names */
	IdList function_paths;
} CrateNames;

/* One crate for each unit. */
typedef struct {
	bool has_units;
	Interner units;
	VEC(CrateNames) crates;
} Names;

Names names_load(const char *path);

bool is_module_kind(Str symbol_kind);

/* Null if NAMES has no such unit. */
CrateNames *names_of_unit(Names *names, Str unit);
/*
 * The crate of ROW, whose unit is in the column UNIT or, with NO_COLUMN, not given. Null if none.
 */
CrateNames *names_of_row(Names *names, const Row *row, Column unit);

/*
 * The listed item that PATH, a DefPath, is part of, or the module that it is; NO_ID if there is
 * none.
 */
Id names_find(const CrateNames *names, Str path);

static inline Str
names_path(const CrateNames *names, Id id)
{
	return intern_key(&names->paths, id);
}

#endif
