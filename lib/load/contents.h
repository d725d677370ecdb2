#ifndef LOAD_CONTENTS_H
#define LOAD_CONTENTS_H

/*
 * A recording's contents.tsv, by which a table that was cut short or is of another build is known.
 * A table whose bytes are as they were is taken as it is. Any other, such as one that went through
 * a spreadsheet, must still have its rows, and times that add up to those of its units.
 */

#include "base/table/reader.h"

/* Lists the tables that FOLDER holds now. */
void contents_write(const char *folder);

/* {0} if FOLDER has no such list; then nothing is checked. */
Table contents_read(const char *folder);

/* Refuses the table NAME if it is damaged. */
void contents_check(const char *folder, const Table *contents, const char *name);

#endif
