/* What cargo builds: the kinds of unit, and the names of crates. */
#ifndef CARGO_KIND_H
#define CARGO_KIND_H

#include "base/str.h"

typedef enum {
	UNIT_LIB,
	UNIT_CHECK,
	UNIT_BIN,
	UNIT_TEST,
	UNIT_PROC_MACRO,
	UNIT_DYLIB,
	UNIT_BUILD_SCRIPT,
	UNIT_RUN,
	UNIT_KIND_COUNT
} UnitKind;

extern const char *const unit_kind_names[UNIT_KIND_COUNT];

/* Whether it is linked or run, and so waits for the end of all that is upstream. */
static inline bool
needs_upstream(UnitKind kind)
{
	return kind != UNIT_LIB && kind != UNIT_CHECK;
}

/* Whether rustc calls it CRATE when cargo calls a package or target NAME. */
bool is_crate_name_of(Str crate, Str name);

#endif
