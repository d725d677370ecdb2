/*
 * Fills a page's template. A line "<!--#include FILE-->" gives way to that file from the template's
 * folder, and a line "<!--#data-->" to one JSON object.
 */
#ifndef EXPORT_PAGE_H
#define EXPORT_PAGE_H

#include "base/table/reader.h"

/* The size within which a page stays, by leaving out the names of its cheapest symbols. */
enum { PAGE_BUDGET = 4800000 };

/*
 * The object has a member {"columns": [...], "rows": [[...], ...]} for each table, named after its
 * file. Times are numbers, deps are row numbers, and lists of CGU times are left out. If SYMBOLS is
 * not null, the member "symbols" is as packed.h describes.
 */
void put_page(const char *template, Paths tables, const Table *symbols);

#endif
