#ifndef BASE_TABLE_SCRUB_H
#define BASE_TABLE_SCRUB_H

/* Taking one machine's folders and environment out of a table, so that it is safe to share. */

#include "base/table/reader.h"
#include "base/table/writer.h"
#include "base/text/private.h"

/* Copies INPUT. Values of the environment are hidden in those of the NAME_COLUMNS that it has. */
void scrub_table(TableReader *input, const PathRules *rules, StrList name_columns,
                 TableWriter *out);

#endif
