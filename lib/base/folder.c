#include "base/folder.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/buf.h"

static int
by_bytes(const void *a, const void *b)
{
	return strcmp(*(const char *const *)a, *(const char *const *)b);
}

Words
folder_list_all(const char *folder)
{
	Words paths = {0};
	DIR *stream = opendir(*folder ? folder : "/");
	if (!stream)
		return paths;
	for (const struct dirent *entry; (entry = readdir(stream));)
		if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
			VEC_PUSH(paths, format_text("%s/%s", folder, entry->d_name));
	closedir(stream);
	VEC_SORT(paths, by_bytes);
	return paths;
}

Words
folder_list_ending(const char *folder, Str suffix)
{
	if (access(format_text("%s/.", folder), R_OK) != 0)
		die_errno(folder);
	Words paths = folder_list_all(folder);
	size_t kept = 0;
	for (size_t i = 0; i < paths.count; i++)
		if (paths.items[i][strlen(folder) + 1] != '.' && str_ends(str_from(paths.items[i]), suffix))
			paths.items[kept++] = paths.items[i];
	paths.count = kept;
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

bool
has_file(const char *folder, const char *name)
{
	char *path = format_text("%s/%s", folder, name);
	bool exists = access(path, F_OK) == 0;
	free(path);
	return exists;
}

/* A build script may have left folders that are read-only. */
void
folder_remove(const char *path) /* NOLINT(misc-no-recursion): as deep as a path is long */
{
	struct stat status;
	if (lstat(path, &status) != 0)
		return;
	if (S_ISDIR(status.st_mode)) {
		chmod(path, PRIVATE_FOLDER);
		Words entries = folder_list_all(path);
		for (size_t i = 0; i < entries.count; i++)
			folder_remove(entries.items[i]);
		words_free(&entries);
	}
	if ((S_ISDIR(status.st_mode) ? rmdir(path) : unlink(path)) != 0)
		die_errno(path);
}

uint64_t
folder_free_space(const char *path)
{
	struct statvfs space;
	if (statvfs(path, &space) != 0)
		die_errno(path);
	return (uint64_t)space.f_bavail * space.f_frsize;
}
