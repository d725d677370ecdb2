#include "base/table/folder.h"

#include <unistd.h>

bool
has_table(const char *folder, const char *name)
{
	return access(path_in(folder, name).items[0], F_OK) == 0;
}

TableReader *
table_open_in(const char *folder, const char *name, const char *needed)
{
	return has_table(folder, name) ? table_open(path_in(folder, name), needed) : NULL;
}

Table
table_load_in(const char *folder, const char *name, const char *needed)
{
	return has_table(folder, name) ? table_load(path_in(folder, name), needed) : (Table){0};
}
