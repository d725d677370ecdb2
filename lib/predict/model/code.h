/* What a cost model prices: the time that a unit's code takes in each phase of the compiler. */
#ifndef MODEL_CODE_H
#define MODEL_CODE_H

#include "base/table/reader.h"
#include "predict/schedule/build.h"
#include "read/symbol_rows.h"

/* {0} is none. */
typedef struct {
	bool listed; /* the input has something on this unit */
	Work owned;  /* by its symbols */
	Work wide;   /* by none: expansion, name resolution, loading dependencies and so on */
	bool has_wide;
	VEC(Nanos) modules; /* the owned backend time of each; may be left empty */
} Code;

/*
 * By unit of BUILD, from a table of symbols. A row of kind `crate`, or whose symbol is empty or the
 * crate's name, is crate-wide. UNITS is the table that BUILD came from.
 *
 * A unit-test target compiles its library's code again. So one that is listed without a crate-wide
 * row, or has no cost, also gets those of its library's symbols that it does not list.
 */
Code *code_read(TableReader *symbols, const Build *build, const Table *units);

/* Lists each compiled unit that has no symbols, with its recorded totals as its crate-wide time. */
void code_add_totals(Code *code, const Build *build);

#endif
