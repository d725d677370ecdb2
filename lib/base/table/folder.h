/* The tables in a folder, such as a recording, of which some may be missing. */
#ifndef TABLE_FOLDER_H
#define TABLE_FOLDER_H

#include "base/folder.h"
#include "base/table/reader.h"

/* Null if there is no such table. */
TableReader *table_open_in(const char *folder, const char *name, const char *needed);

/* {0} if there is none. */
Table table_load_in(const char *folder, const char *name, const char *needed);

#endif
