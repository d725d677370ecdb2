/* Numbers and names as people read them. */
#ifndef TEXT_HUMAN_H
#define TEXT_HUMAN_H

#include "base/table/row.h"
#include "base/text/plain.h"

/* Such as "4.56 ms", "123 ms" or "1.23 s". It lives until the program ends. */
const char *duration_text(Nanos time);

/* A column that ends in _ms is a duration, one that ends in share a percentage. */
void add_field(Buf *out, const Row *row, Column column);

/* Appends FORM with each {column} replaced by that field. */
void add_filled_form(Buf *out, Str form, const Row *row);

/* In characters of UTF-8. */
size_t text_width(Str text);

/*
 * Appends TEXT, its middle replaced by an ellipsis if it is wider than WIDTH. HEAD characters
 * precede that.
 */
void add_shortened(Buf *out, Str text, size_t width, size_t head);

#endif
