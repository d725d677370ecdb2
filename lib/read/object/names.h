/* A crate's modules and items as far as its compiled code shows them, for want of query keys. */
#ifndef OBJECT_NAMES_H
#define OBJECT_NAMES_H

#include "base/table/reader.h"
#include "base/table/writer.h"

/*
 * Writes ITEM_COLUMNS by path, after UNIT if that is not empty, for what the column defpath of CODE
 * names. An impl gets its header from the column item. Types have no code, and so are not listed.
 */
void put_code_names(TableReader *code, Str unit, TableWriter *out);

#endif
