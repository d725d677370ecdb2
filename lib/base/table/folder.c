#include "base/table/folder.h"

TableReader *
table_open_in(const char *folder, const char *name, const char *needed)
{
	return has_file(folder, name) ? table_open(path_in(folder, name), needed) : NULL;
}

Table
table_load_in(const char *folder, const char *name, const char *needed)
{
	return has_file(folder, name) ? table_load(path_in(folder, name), needed) : (Table){0};
}
