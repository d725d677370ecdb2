/* A table laid out for a terminal: aligned, with times in their units and long names shortened. */
#ifndef TEXT_LAYOUT_H
#define TEXT_LAYOUT_H

#include "base/table/reader.h"

typedef struct {
	size_t width; /* of a line; 0 for no limit */
	size_t indent;
	bool has_colour;
} LayoutStyle;

/*
 * The style for stdout: COLUMNS or the terminal's width, and colour on a terminal unless NO_COLOR
 * is set.
 */
LayoutStyle layout_for_stdout(void);

/* Whether each field of COLUMN is a number or empty, so that it is aligned to the right. */
bool holds_numbers(const Table *table, Column column);

/* Appends TABLE's lines to OUT. Names that differ still differ after shortening. */
void lay_out_table(Buf *out, const Table *table, LayoutStyle style);

/* Appends TEXT as lines that fit, broken at spaces. */
void lay_out_paragraph(Buf *out, Str text, LayoutStyle style);

#endif
