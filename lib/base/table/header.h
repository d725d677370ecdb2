/* Finding the header in a file that a person or a spreadsheet may have saved. */
#ifndef TABLE_HEADER_H
#define TABLE_HEADER_H

#include "base/file.h"
#include "base/table/row.h"

/*
 * Reads LINES up to the first that names all the comma-separated NEEDED columns, and returns the
 * separator that it uses. Only titles and empty rows may come before it. Names go in ARENA.
 */
char header_read(Header *header, LineReader *lines, const char *needed, Arena *arena);

#endif
