#include "base/folder.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

#include "base/buf.h"

static int
by_bytes(const void *a, const void *b)
{
	return strcmp(*(const char *const *)a, *(const char *const *)b);
}

Words
folder_list_ending(const char *folder, Str suffix)
{
	DIR *stream = opendir(folder);
	if (!stream)
		die_errno(folder);
	Words paths = {0};
	for (const struct dirent *entry; (entry = readdir(stream));)
		if (entry->d_name[0] != '.' && str_ends(str_from(entry->d_name), suffix))
			VEC_PUSH(paths, format_text("%s/%s", folder, entry->d_name));
	closedir(stream);
	VEC_SORT(paths, by_bytes);
	return paths;
}

Words
folder_list(const char *folder)
{
	return folder_list_ending(folder, STR(""));
}

void
folder_make(const char *path, mode_t mode)
{
	if (mkdir(path, mode) != 0 && errno != EEXIST)
		die_errno(path);
}

bool
is_folder(const char *path)
{
	struct stat status;
	return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}
