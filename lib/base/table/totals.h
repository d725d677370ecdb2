#ifndef BASE_TABLE_TOTALS_H
#define BASE_TABLE_TOTALS_H

/*
 * Telling a spreadsheet's row of totals, which would be counted again, from a row that is only
 * called Sum, as a Rust type may be.
 */

#include "base/diag.h"
#include "base/str.h"

/* {0} before the first row. */
typedef struct {
	size_t rows;
	VEC(double) sums; /* by column */
} Totals;

/* Takes a table's next row, and refuses it if it is one of totals. */
void totals_check(Totals *totals, StrList fields, Place place);

#endif
