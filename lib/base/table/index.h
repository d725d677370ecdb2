/* A table's rows by the name in one of their columns. */
#ifndef TABLE_INDEX_H
#define TABLE_INDEX_H

#include "base/intern.h"
#include "base/table/reader.h"

/* A name's id is the number of its row. An empty or repeated name is fatal. */
Interner table_index(const Table *table, Column column);

/* The row of INDEXED that ROW names in COLUMN. An unknown name is fatal. */
Id row_reference(const Row *row, Column column, const Interner *index, const Table *indexed);

#endif
